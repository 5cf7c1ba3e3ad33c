from games.views.lessons import board_lessons, lessons


def test_the_engine_agrees_with_the_text_beside_each_picture():
    verdicts = {name: lesson.verdict for name, lesson in lessons().items() if lesson.is_legal}
    assert verdicts == {
        "opening": "1 point for 10",
        "twelve": "5 points for 12",
        "eleven": "6 points for 11",
        "zero": "5 points for 12",
        "super_bonus": "26 points for 12, 12, 12, 12, super bonus",
    }
    assert "14" in lessons()["too_much"].verdict


def test_the_engine_agrees_with_the_text_beside_each_board():
    lessons = board_lessons()
    assert {name: lesson.verdict for name, lesson in lessons.items()} == {
        "opening": "1 point for 10",
        "turn": "9 points for 11, 12",
        "no_score": "I7 is a light cell, and the 2 there is in no line of 10, 11 or 12.",
        "cross": "18 points for 12, 12, with 1 cross",
    }
    assert lessons["turn"].after.sheets[0].rows[0].total == 10
    assert lessons["cross"].after.sheets[0].rows[0].total == 20


def test_the_page_marks_the_house_rules_and_gives_credit(client, db):
    page = client.get("/rules/").text
    assert page.count(">House rule<") == 7
    assert "designed by Manfred Schüling and is published by Amigo" in page
