"""A saved result gives the answers that the query which made it would give."""

import json

import pytest

import htmlqs

PAGE = "<p>Fare: £1,200<p>Half: 600<p>Deck: 9"
MAKING = "PAGE : {Half=>$Text}, $Whole = $Text * 2, $Less = 1 / 8 - $Text"


@pytest.mark.parametrize("format", ["cm", "json", "jsonl"])
@pytest.mark.parametrize(
    ("condition", "row"),
    [
        ("{Text=>$T, Whole=>$W, Less=>$X}}", '{"T": "600", "W": 1200, "X": -599.875}'),
        ("{Whole=>$_W}}, PAGE : {Fare=>$F}, $_W == $F", '{"F": "£1,200"}'),
        ("{Whole=>$_W}}, PAGE : {Fare=>$F}, !($_W != $F)", '{"F": "£1,200"}'),
        ("{Whole=>$_W}}, PAGE : {Deck=>$D}, $_W > $D", '{"D": "9"}'),
        ("{Less=>$_X}}, $S = sum($_X)", '{"S": -599.875}'),
    ],
)
def test_numbers_stay_numbers_and_texts_texts(tmp_path, format, condition, row):
    page, saved = tmp_path / "page.html", tmp_path / f"saved.{format}"
    page.write_text(PAGE, "utf-8")
    htmlqs.query(MAKING.replace("PAGE", f'"{page}"')).save(saved)
    again = htmlqs.query(f'"{saved}" : {{' + condition.replace("PAGE", f'"{page}"'))
    assert again.to_bytes("jsonl").decode() == row + "\n"


@pytest.mark.parametrize(
    ("value", "expression", "number"),
    [
        ("1.234", "$_V + 0", 1234),
        ("1,5 km", "$_V + 0", 1.5),
        ('<a href="b.html">1.234</a>', "$_V + 0", 1234),
        ('1.234 <a href="b.html">km</a>', "$_V + 0", 1234),
        ('1.234<a href="b.html">,5</a>', "$_V + 0", 1234.5),
        ("etwa 1.234 Gäste", 'sum(extract($_V, "[0-9.]+"))', 1234),
    ],
)
def test_a_text_keeps_its_decimal_comma_in_cm(tmp_path, value, expression, number):
    page, saved = tmp_path / "page.html", tmp_path / "saved.cm"
    page.write_text(f'<html lang="de"><meta charset="utf-8"><p><b>Zahl:</b> {value}', "utf-8")
    htmlqs.query("{Zahl=>$V}", page).save(saved)
    direct = htmlqs.query(f"{{Zahl=>$_V}}, $N = {expression}", page)
    again = htmlqs.query(f"{{{{V=>$_V}}}}, $N = {expression}", saved)
    assert list(direct) == list(again) == [{"N": number}]


def test_other_formats_have_such_a_text_plain(tmp_path):
    page = tmp_path / "page.html"
    page.write_text('<html lang="de"><p><b>Zahl:</b> 1.234', "utf-8")
    answers = htmlqs.query("{Zahl=>$V}", page)
    assert type(answers[0]["V"]) is str
    assert json.loads(answers.to_bytes("jsonl")) == {"V": "1.234"}
    assert answers.to_bytes("prolog").endswith(b", ['1.234']).\n")
