"""A saved result gives the answers that the query which made it would give."""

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
