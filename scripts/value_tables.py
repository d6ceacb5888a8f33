"""Write the tables that the reader of values looks words up in.

    python scripts/value_tables.py

Sizes of units come from Pint. Names of units, currencies, months and weekdays, and each language's
decimal mark and date order, come from CLDR by way of Babel. The tables are committed, so that no
query imports either library. This file only chooses which entries to take.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import pint
from babel import Locale, localedata

ROOT = Path(__file__).resolve().parent.parent
MADE_BY = "Written by scripts/value_tables.py from {}. Change that script, and not this file."

#: By kind and degree: each unit's symbol, Pint's definition, CLDR's name, and further spellings.
UNITS = {
    ("length", 1): (
        "µm:micrometer:length-micrometer:micron,microns; mm:millimeter:length-millimeter;"
        "cm:centimeter:length-centimeter; dm:decimeter:length-decimeter; m:meter:length-meter;"
        "km:kilometer:length-kilometer:kms; in:inch:length-inch:\",''; ft:foot:length-foot:',′;"
        "yd:yard:length-yard:yds; mi:mile:length-mile; nmi:nautical_mile:length-nautical-mile"
    ),
    ("length", 2): (
        "ha:hectare:area-hectare; acres:43560*foot**2:area-acre; m²:meter**2:area-square-meter:"
        "sqm,qm; km²:kilometer**2:area-square-kilometer:sqkm; ft²:foot**2:area-square-foot:sqft;"
        "mi²:mile**2:area-square-mile:sqmi"
    ),
    ("length", 3): (
        "ml:milliliter:volume-milliliter:cc; cl:centiliter:volume-centiliter;"
        "dl:deciliter:volume-deciliter; l:liter:volume-liter:ltr; hl:hectoliter:volume-hectoliter;"
        "m³:meter**3:volume-cubic-meter; tsp:teaspoon:volume-teaspoon:tsps;"
        "tbsp:tablespoon:volume-tablespoon:tbsps,tbs; fl oz:fluid_ounce:volume-fluid-ounce:floz;"
        "cups:cup:volume-cup; pints:pint:volume-pint; qt:quart:volume-quart;"
        "gal:gallon:volume-gallon:us gal,us gallons;"
        "imp gal:imperial_gallon:volume-gallon-imperial; bbl:oil_barrel:volume-barrel"
    ),
    ("mass", 1): (
        "µg:microgram:mass-microgram:mcg; mg:milligram:mass-milligram; g:gram:mass-gram:gr,gm;"
        "kg:kilogram:mass-kilogram:kgs,kilo,kilos; t:metric_ton:mass-tonne:metric ton,metric tons;"
        "oz:ounce:mass-ounce; lb:pound:mass-pound:lbs; st:stone:mass-stone;"
        "short tons:short_ton::short ton; long tons:long_ton::long ton"
    ),
    ("duration", 1): (
        "ms:millisecond:duration-millisecond; s:second:duration-second; min:minute:duration-minute;"
        "h:hour:duration-hour; days:day:duration-day:d; weeks:week:duration-week;"
        "months:month:duration-month:mo,mos; years:year:duration-year:y"
    ),
    ("data", 1): (
        "B:byte:digital-byte; kB:kilobyte:digital-kilobyte:ko; MB:megabyte:digital-megabyte;"
        "GB:gigabyte:digital-gigabyte; TB:terabyte:digital-terabyte; PB:petabyte:digital-petabyte;"
        "KiB:kibibyte:; MiB:mebibyte:; GiB:gibibyte:; TiB:tebibyte:; bits:bit:digital-bit;"
        "kbit:kilobit:digital-kilobit; Mbit:megabit:digital-megabit; Gbit:gigabit:digital-gigabit"
    ),
    ("energy", 1): (
        "Wh:watt_hour:; kWh:kilowatt_hour:energy-kilowatt-hour; MWh:megawatt_hour:;"
        "GWh:gigawatt_hour:; TWh:terawatt_hour:; kJ:kilojoule:energy-kilojoule;"
        "kcal:kilocalorie:energy-kilocalorie"
    ),
    ("power", 1): (
        "W:watt:power-watt; kW:kilowatt:power-kilowatt; MW:megawatt:power-megawatt;"
        "GW:gigawatt:power-gigawatt; hp:horsepower:power-horsepower"
    ),
    ("frequency", 1): (
        "Hz:hertz:frequency-hertz; kHz:kilohertz:frequency-kilohertz;"
        "MHz:megahertz:frequency-megahertz; GHz:gigahertz:frequency-gigahertz"
    ),
    ("share", 1): "%:percent:concentr-percent:per cent,pct; ‰:permille:concentr-permille",
}
#: Spellings that mean other things too often: points, thousands, tons of three sizes, and so on.
DOUBTFUL = {
    "pt",
    "mil",
    "ton",
    "tons",
    "c",
    "ac",
    "pie",
    "pies",
    "cal",
    "man",
    "fat",
    "stop",
    "mon",
}
DOUBTFUL |= {"once", "tag", "ore", "dag", "lat"}
UNIT_LANGUAGES = ["en", "en_GB", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "ru"]
#: Croatian is added apart, since its October is the Czech and Polish November.
DATE_LANGUAGES = [
    "en", "en_GB", "de", "de_AT", "fr", "es", "it", "pt", "nl", "pl", "sv", "da", "nb", "fi", "cs",
    "sk", "ro", "hu", "tr", "id", "ca", "ru", "uk", "bg", "el",
]  # fmt: skip
#: Codes that are also words or names (PHP 8, TRY 2, COP 26) are left out.
CURRENCIES = [
    "USD", "EUR", "GBP", "JPY", "CNY", "CHF", "CAD", "AUD", "NZD", "INR", "BRL", "MXN", "ZAR",
    "SEK", "NOK", "DKK", "ISK", "PLN", "CZK", "HUF", "RUB", "UAH", "KRW", "HKD", "SGD", "TWD",
    "THB", "IDR", "MYR", "VND", "AED", "SAR", "ILS", "EGP", "NGN", "KES", "PKR", "ARS", "CLP",
    "BTC",
]  # fmt: skip
#: What pages write, beyond CLDR's signs. `kr` is several currencies, so it stands for itself.
SIGNS = {"us$": "USD", "c$": "CAD", "au$": "AUD", "s$": "SGD", "rmb": "CNY", "rs": "INR"}
SIGNS |= {"fr": "CHF", "sfr": "CHF", "rp": "IDR", "kr": "kr"}
WORDS = {"dollar": "USD", "dollars": "USD", "pounds sterling": "GBP", "yen": "JPY", "円": "JPY"}
WORDS |= {"yuan": "CNY", "元": "CNY", "rupees": "INR", "руб": "RUB", "грн": "UAH", "zł": "PLN"}
WORDS |= {"kč": "CZK", "franken": "CHF"}


def folded(name: str) -> str:
    """A name as the reader looks it up: in lower case, without accents or full stops."""
    pieces = (c if c in "²³" else unicodedata.normalize("NFKD", c) for c in name.casefold())
    return " ".join(re.sub("[\u0300-\u036f.]", "", "".join(pieces)).split())


def atom(text: str) -> str:
    return text if re.fullmatch("[a-z]+", text) else "'" + text.replace("'", "\\'") + "'"


def facts(name: str, rows: Iterable[tuple[object, ...]]) -> str:
    """Facts, as many on a line as fit."""
    lines = [""]
    for row in rows:
        fact = f"{name}({', '.join(atom(a) if isinstance(a, str) else number(a) for a in row)})."
        if len(lines[-1]) + len(fact) >= 100:
            lines.append("")
        lines[-1] = f"{lines[-1]} {fact}".lstrip()
    return "\n".join(lines) + "\n"


def number(value: object) -> str:
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value).replace("/", "r")


def unambiguous(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """The names that have one meaning."""
    meanings: dict[str, set[object]] = {}
    for name, meaning in pairs:
        meanings.setdefault(folded(name), set()).add(meaning)
    return {name: found.pop() for name, found in meanings.items() if len(found) == 1}


def cldr_names(unit: str, languages: Iterable[str]) -> Iterator[str]:
    """A unit's names in every plural form. CLDR's `Mb` for megabits would fold to `MB`."""
    for language in languages:
        patterns = Locale.parse(language)._data["unit_patterns"].get(unit, {})
        for width in ("long",) if unit.endswith("bit") else ("long", "short"):
            forms = patterns.get(width, {}).items()
            yield from (folded(text.replace("{0}", "")) for form, text in forms if form != "per")


def unit_tables() -> str:
    registry = pint.UnitRegistry(non_int_type=Fraction)
    sizes, chosen, english, foreign = [], [], [], []
    for (kind, degree), entries in UNITS.items():
        for entry in entries.split(";"):
            symbol, definition, cldr, more = f"{entry.strip()}:".split(":")[:4]
            size = Fraction((1 * registry(definition)).to_root_units().magnitude)
            sizes.append((symbol, kind, degree, size / 8 if kind == "data" else size))
            chosen += [(name, symbol) for name in (symbol, *filter(None, more.split(",")))]
            english += [(name, symbol) for name in cldr_names(cldr, UNIT_LANGUAGES[:2])]
            foreign += [(name, symbol) for name in cldr_names(cldr, UNIT_LANGUAGES[2:])]
    # Of other languages only single words are kept, and none so short that it may be English.
    foreign = [pair for pair in foreign if re.fullmatch(r"\w{3,}|[а-я]+", pair[0])]
    names = unambiguous(foreign) | unambiguous(english) | unambiguous(chosen)
    kept = sorted(pair for pair in names.items() if pair[0] not in DOUBTFUL and "/" not in pair[0])
    return (
        "%!  unit_size(?Symbol, ?Kind, ?Degree, ?Size) is nondet.\n%\n"
        "%   An area is a length of Degree 2. Size is in Pint's root unit, or else bytes.\n\n"
        f"{facts('unit_size', sizes)}\n"
        f"%!  unit_name(?Name, ?Symbol) is nondet.\n\n{facts('unit_name', kept)}"
    )


def currency_tables() -> str:
    english = Locale("en")
    symbols = {code: english.currency_symbols.get(code, code) for code in CURRENCIES}
    symbols |= {"RUB": "₽", "UAH": "₴", "THB": "฿", "NGN": "₦", "BTC": "₿", "kr": "kr"}
    signs = unambiguous((sign, code) for code in symbols for sign in (code, symbols[code]))
    plurals = english._data["currency_names_plural"]
    names = [(name, code) for code in CURRENCIES for name in plurals.get(code, {}).values()]
    words = unambiguous([*names, *WORDS.items()])
    return (
        "%!  currency_sign(?Sign, ?Code) is nondet.\n%\n"
        "%   Sign may stand before or after an amount.\n\n"
        f"{facts('currency_sign', sorted((signs | SIGNS).items()))}\n"
        "%!  currency_word(?Name, ?Code) is nondet.\n%\n%   Name may stand after an amount.\n\n"
        f"{facts('currency_word', sorted(words.items()))}\n"
        f"%!  currency_symbol(?Code, ?Symbol) is nondet.\n\n"
        f"{facts('currency_symbol', sorted(symbols.items()))}"
    )


def calendar_names(field: str, width: str, languages: Iterable[str]) -> list[tuple[str, object]]:
    return [
        (re.sub("^(de |d’)", "", name), index)
        for language in languages
        for context in ("format", "stand-alone")
        for index, name in getattr(Locale.parse(language), field)[context][width].items()
        if not name[0].isdigit()
    ]


def calendar_tables() -> str:
    wide = calendar_names("months", "wide", DATE_LANGUAGES)
    months = unambiguous([*wide, *calendar_names("months", "abbreviated", DATE_LANGUAGES)])
    plain = unambiguous([*wide, *calendar_names("months", "abbreviated", DATE_LANGUAGES[:2])])
    for width in ("abbreviated", "wide"):
        for name, at in unambiguous(calendar_names("months", width, ["hr"])).items():
            usual = months.setdefault(name, at)
            months[name] = at if usual == at else (usual, at)
            plain |= {name: at} if width == "wide" else {}
    rows = [(name, at, "whole" if name in plain else "short") for name, at in months.items()]
    days = calendar_names("days", "wide", [*DATE_LANGUAGES, "hr"])
    days += calendar_names("days", "abbreviated", DATE_LANGUAGES[:9])
    weekdays = {folded(name) for name, _ in days} | {"tues", "thur", "thurs"}
    return (
        "%!  month(?Name, ?Number, ?Form) is nondet.\n%\n"
        "%   Form is `short` for a foreign abbreviation, which may be another word. Number is\n"
        "%   Usual-Croatian for a name that is another month in Croatian.\n\n"
        f"{facts('month', sorted(rows))}\n%!  weekday(?Name) is nondet.\n\n"
        f"{facts('weekday', [(name,) for name in sorted(weekdays) if name.isalpha()])}"
    )


def prolog_module(name: str, title: str, source: str, body: str) -> str:
    heads = re.findall(r"%!  (\w+)\((.*)\)", body)
    exports = ", ".join(f"{head}/{arguments.count('?')}" for head, arguments in heads)
    return (
        f":- module(htmlqs_{name}, [{exports}]).\n:- encoding(utf8).\n\n/** <module> {title}\n\n"
        "Names are in lower case, without accents or full stops.\n"
        f"{textwrap.fill(MADE_BY.format(source), 100)}\n*/\n\n{body}"
    )


def convention(locale: Locale) -> str:
    """The decimal mark and the date order. English settles an order only with a region."""
    is_english = locale.language == "en"
    is_comma = locale.number_symbols["latn"]["decimal"] == "," and not is_english
    fields = re.findall("[dMy]", re.sub("'[^']*'", "", locale.date_formats["short"].pattern))
    order = "".join(dict.fromkeys(fields)).lower()
    is_open = order not in ("dmy", "mdy", "ymd") or (
        is_english and (not locale.territory or order == "ymd")
    )
    return ("," if is_comma else ".") + ("" if is_open else order)


def language_table() -> str:
    locales = map(Locale.parse, sorted(set(localedata.locale_identifiers()) - {"root"}))
    found = {
        str(locale).lower().replace("_", "-"): convention(locale)
        for locale in locales
        if not (locale.script or locale.variant or len(locale.language) > 2)
    }
    groups: dict[str, list[str]] = {}
    for tag, how in found.items():
        if "-" not in tag or how != found[tag[:2]]:
            groups.setdefault(how, []).append(tag)
    entries = ""
    for how, tags in sorted(groups.items()):
        wrapped = textwrap.wrap(" ".join(tags), 88, break_on_hyphens=False)
        lines = "".join(f'        " {line}"\n' for line in wrapped)
        entries += f'    ("{how[0]}", "{how[1:]}"): (\n{lines}    ),\n'
    return (
        f'"""How each language writes numbers and dates.\n\n{MADE_BY.format("CLDR")}\n"""\n\n'
        "#: The languages for each decimal mark and date order. A region is listed if it differs.\n"
        f"LANGUAGES = {{\n{entries}}}  # fmt: skip\n"
    )


def tables() -> dict[str, str]:
    """The text of each generated file, by its path."""
    modules = [
        ("unit_table", "Units of measure", "Pint and CLDR", unit_tables()),
        ("currency_table", "Currencies", "CLDR", currency_tables()),
        ("calendar_table", "Months and weekdays", "CLDR", calendar_tables()),
    ]
    files = {f"prolog/values/reading/{each[0]}.pl": prolog_module(*each) for each in modules}
    return files | {"htmlqs/model/language_table.py": language_table()}


if __name__ == "__main__":
    for path, text in tables().items():
        (ROOT / path).write_text(text, "utf-8")
