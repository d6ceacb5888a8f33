"""How each language writes numbers and dates.

Written by scripts/value_tables.py from CLDR. Change that script, and not this file.
"""

#: The languages for each decimal mark and date order. A region is listed if it differs.
LANGUAGES = {
    (",", "dmy"): (
        " ar-dz ar-lb ar-ly ar-ma ar-mr ar-tn az ba be bg br bs ca cs da de el es et ff fi fo fr"
        " fy gl hr hy ia id ie is it jv ka kk ku ky lb ln lo lu lv mk ms-bn ms-id nb nl nn no pl"
        " pt qu-bo rm rn ro ru sc se-fi sg sk sl sq sr su sv-ax sv-fi sw-cd tg tk tr tt uk uz vi"
        " wo"
    ),
    (",", "ymd"): (
        " af cv eo eu fr-ca ht hu kl lt nr ps rw se ss sv ts ve"
    ),
    (".", ""): (
        " en"
    ),
    (".", "dmy"): (
        " aa ab ak am an ar as bm bn co cy de-ch de-li dv en-001 en-150 en-ae en-ag en-ai en-at"
        " en-au en-bb en-be en-bm en-bs en-bw en-bz en-cc en-ch en-ck en-cm en-cx en-cy en-cz"
        " en-de en-dg en-dk en-dm en-ee en-er en-es en-fi en-fj en-fk en-fm en-fr en-gb en-gd"
        " en-ge en-gg en-gh en-gi en-gm en-gs en-gy en-hk en-hu en-id en-ie en-il en-im en-in"
        " en-io en-it en-je en-jm en-ke en-ki en-kn en-ky en-lc en-lr en-ls en-lt en-lv en-mg"
        " en-mo en-ms en-mt en-mu en-mv en-mw en-my en-na en-nf en-ng en-nl en-no en-nr en-nu"
        " en-nz en-pg en-pk en-pl en-pn en-pt en-pw en-ro en-rw en-sb en-sc en-sd en-sg en-sh"
        " en-si en-sk en-sl en-ss en-sx en-sz en-tc en-tk en-to en-tt en-tv en-tz en-ua en-ug"
        " en-vc en-vg en-vu en-ws en-zm en-zw es-419 es-br es-bz es-cu es-do es-gt es-hn es-mx"
        " es-ni es-pe es-sv es-us fr-rw ga gd gu gv ha he hi ig it-ch ki km kn kw la lg mi ml mr"
        " ms mt my nd oc os pa qu sa so sw ta te th to ur yi yo"
    ),
    (".", "mdy"): (
        " ee en-as en-bi en-gu en-mh en-mp en-ph en-pr en-um en-us en-vi es-pa es-pr iu ks om or"
        " ti xh"
    ),
    (".", "ymd"): (
        " bo ce cu dz fa gn ii io ja ko mg mn ne nv ny pi sd si sn st tn ug vo wa za zh zu"
    ),
}  # fmt: skip
