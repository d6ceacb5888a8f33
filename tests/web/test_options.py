"""`htmlqs serve` with `--render` and with `--cluster`."""

import pytest

from tests.servers import Site

pytestmark = pytest.mark.slow

FARES = "$U : {*Adult fare=>$F}"


def test_pages_are_explored_and_queried_as_their_scripts_leave_them(chromium, serve):
    build = "document.body.innerHTML = '<p><b>Adult fare:</b> £' + 4 * 8"
    with Site() as other, Site() as site:
        site.pages["/"] = f"<body><script src={other.at('a.js')}></script><script>{build}</script>"
        plain, client = serve(site.url), serve(site.url, "--render")
        opened = client.post("open", url=site.url).json()
        [note] = opened["notes"]
        assert f"--allow {other.host}" in note
        assert "£32" in str(client.post("tree", url=opened["url"]).json())
        for over in {}, {"page": site.url}, {"site": site.url}:
            run = client.run(FARES, over=over)
            assert client.texts(run) == [[site.url, "£32"]]
            assert run["notes"] == [note], over
        assert "£32" in str(client.get(f"runs/{run['id']}/0/proof/0").json())
        assert plain.texts(plain.run(FARES)) == []
        assert "--render" in plain.post("open", url=site.url).json()["notes"][0]
        assert other.requests == []


def test_a_cluster_gives_the_same_rows_and_proofs(cluster, serve, root):
    with Site(folder=root / "samples/ferry/routes") as site:
        sources = "samples/ferry", site.at("calais.html")
        there, here = serve(*sources, "--cluster", cluster.address), serve(*sources)
        for over in {}, {"page": sources[1]}, {"site": sources[1]}:
            runs = [(client, client.run(FARES, over=over)) for client in (there, here)]
            rows, expected = (client.texts(run) for client, run in runs)
            assert rows == expected != []
            proof, expected = (c.get(f"runs/{run['id']}/0/proof/0") for c, run in runs)
            assert proof.ok and proof.text == expected.text
        assert "Calais" in there.post("open", url=sources[1]).json()["title"]
