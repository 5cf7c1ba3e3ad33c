"""Changing the columns on a roster's preview."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tournaments.clubs import roster_queue
from tournaments.clubs.actions import found_club
from tournaments.views.clubs import roster_columns

CONTENT = b"Name;Kind;E-Mail\nAnna Roth;Tim Roth;anna@example.org\nJan Falk;Lea Falk;jan@example.org"


@pytest.fixture
def post_form(client, club, ada):
    client.force_login(ada)
    return lambda data, slug=club.slug: client.post(reverse("import_roster", args=[slug]), data)


def upload_list(post_form):
    return post_form({"file": SimpleUploadedFile("list.csv", CONTENT)})


def get_form_data(preview):
    return {field.name: field.value() for field in preview.context["columns"]}


def test_the_preview_names_the_columns_and_reads_others_without_the_file(post_form):
    preview = upload_list(post_form)
    assert "Name: B (Kind)" in preview.text and "E-mail address: C (E-Mail)" in preview.text
    assert '<details class="fold" open>' in preview.text

    changed = post_form(get_form_data(preview) | {"name_1": "A"})

    assert [person.name for person in changed.context["new"]] == ["Anna Roth", "Jan Falk"]
    assert "Name: A (Name)" in changed.text
    assert changed.context["remarks"] == []


def test_another_club_s_form_and_an_unknown_column_are_refused(post_form, ada):
    data = get_form_data(upload_list(post_form))
    other_slug = found_club(ada, "Another").slug

    assert post_form(data, other_slug).url == reverse("import_roster", args=[other_slug])
    refusal = post_form(data | {"name_1": "Z"})
    assert refusal.status_code == 422 and "no column “Z”" in refusal.text


def test_a_file_too_large_for_the_form_says_so(post_form, monkeypatch):
    monkeypatch.setattr(roster_columns, "MAX_SIGNED_LENGTH", 10)
    page = upload_list(post_form).text
    assert "too large to change the columns" in page and 'name="sheets"' not in page


def test_confirming_with_a_changed_column_previews_it_and_invites_nobody(post_form, client, club):
    def confirm_preview(preview):
        data = get_form_data(preview) | {"people": preview.context["signed"], "name_1": "A"}
        return client.post(reverse("confirm_roster", args=[club.slug]), data)

    changed = confirm_preview(upload_list(post_form))
    assert not club.imports.exists()
    assert "You changed the columns" in changed.text

    confirm_preview(changed)
    assert [row.name for row in roster_queue.waiting()] == ["Anna Roth", "Jan Falk"]
