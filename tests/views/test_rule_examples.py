import re

import pytest

from games.engine.notation import DIRECTION_WORDS


@pytest.mark.parametrize("language", ["de", "nb"])
def test_the_lessons_name_directions_in_the_readers_language(client, db, language):
    page = client.get("/rules/", headers={"Accept-Language": language}).text

    lessons = " ".join(re.findall(r'<figure class="lesson">.*?</figure>', page, re.S))
    directions = set(re.findall(r"\d/\d [A-Z]\d+ (\w+)", lessons))
    assert directions and directions <= set(DIRECTION_WORDS[language])
