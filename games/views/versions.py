"""Optimistic concurrency control for forms: a form carries the version of the stored state that it shows.

A view takes its row locks with `lock_on_post` before it reads anything, so the comparison and the write see the same
state. As with HTTP's `If-Match`, a request without a version is unconditional.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from http import HTTPStatus
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.lib.errors import Conflict, Refused
from games.lib.text import one_line

FIELD_NAME = "version"
DIGEST_LENGTH = 10
MAX_LISTED_CHANGES = 20
MAX_QUOTED_LENGTH = 200

type View = Callable[..., HttpResponse]


class StaleFormError(Conflict):
    """The state differs from the submitted version. The message has one line for each difference.

    `discarded_input` is for a form that is not shown again: its sentences replace the request to resubmit.
    """

    def __init__(self, changes: list[str], discarded_input: list[str] | None = None) -> None:
        self.changes = changes
        lines = [_("Nothing was saved, because something has changed since you opened the page.")]
        lines += [f"• {change}" for change in changes[:MAX_LISTED_CHANGES]]
        lines += ["• …"] if len(changes) > MAX_LISTED_CHANGES else []
        resubmit_request = _("Check the page, and send it again if that is still what you want.")
        lines += [resubmit_request] if discarded_input is None else discarded_input
        super().__init__("stale_form", "\n".join(lines))


@dataclass(frozen=True)
class Precondition:
    """One stored value that a form depends on."""

    value: object
    """Compared by its `str`, which must not depend on the language. A false value equals a missing key."""
    description: str
    """The sentence that is shown if `value` has changed."""
    is_relevant: bool = True
    """False if a change of `value` does not affect this submission."""


type Preconditions = dict[str, Precondition]


@dataclass(frozen=True)
class Version:
    """Renders as a hidden input with a keyed digest of each precondition, so it reveals no value."""

    preconditions: Preconditions

    def __str__(self) -> str:
        digests = (
            _get_digest(key) + _get_digest(key, precondition.value)
            for key, precondition in self.preconditions.items()
            if precondition.value
        )
        return format_html('<input type="hidden" name="{}" value="{}">', FIELD_NAME, " ".join(digests))

    def check_submission(self, data: Mapping[str, Any]) -> None:
        """Raise `StaleFormError` if a relevant precondition differs from the version in `data`."""
        if FIELD_NAME not in data:
            return
        submitted = _parse_version(data)
        changes = [
            precondition.description
            for key, precondition in self.preconditions.items()
            if submitted.pop(_get_digest(key), "") != _get_digest(key, precondition.value) and precondition.is_relevant
        ]
        if changes or submitted:
            raise StaleFormError(changes)


class VersionedForm(forms.Form):
    """A form that is invalid if it is stale. Its template renders `form.version`."""

    merges_changes: ClassVar[bool] = False
    """For independent fields: after a conflict, those that the user did not edit show the stored value."""
    checked_message: ClassVar[StrOrPromise] = gettext_lazy("{label}: now ticked.")
    unchecked_message: ClassVar[StrOrPromise] = gettext_lazy("{label}: no longer ticked.")
    is_stale = False

    @cached_property
    def version(self) -> Version:
        return Version(self.get_preconditions())

    @property
    def status_code(self) -> int:
        """Of a response that shows this form."""
        if not self.errors:
            return HTTPStatus.OK
        return Conflict.status if self.is_stale else Refused.status

    def get_preconditions(self) -> Preconditions:
        """Return the state that the form depends on: by default, the initial value of each field."""
        return {
            each.key: Precondition(each.stored, self._describe_input(each), is_relevant=each.stored != each.submitted)
            for each in _iterate_inputs(self)
        }

    def can_resubmit(self) -> bool:
        """Return False if the stored state hides this form. A conflict's message then quotes the user's edits."""
        return True

    def full_clean(self) -> None:
        super().full_clean()
        if FIELD_NAME not in self.data:
            return
        try:
            self.version.check_submission(self.data)
        except StaleFormError as error:
            self.is_stale = True
            self.errors.clear()
            discarded_input = None if self.can_resubmit() else self._describe_edits()
            self.add_error(None, StaleFormError(error.changes, discarded_input).message)
            if self.merges_changes:
                self._merge_changes()

    def _describe_input(self, each: _Input) -> str:
        if each.is_checkbox:
            return (self.checked_message if each.stored else self.unchecked_message).format(label=each.label)
        sentence = _("{label}: now {stored}.")
        if self.is_bound and _is_edited(each, _parse_version(self.data)):
            sentence = _("{label}: now {stored}. You entered {submitted}.")
        return sentence.format(label=each.label, stored=each.quote(each.stored), submitted=each.quote(each.submitted))

    def _describe_edits(self) -> list[str]:
        version = _parse_version(self.data)
        edits = [each for each in _iterate_inputs(self) if _is_edited(each, version) and each.submitted != each.stored]
        values_by_sentence = {
            _("You entered: {values}."): [each.quote(each.submitted) for each in edits if not each.is_checkbox],
            _("You ticked: {values}."): [each.label for each in edits if each.is_checkbox and each.submitted],
            _("You unticked: {values}."): [each.label for each in edits if each.is_checkbox and not each.submitted],
        }
        return [sentence.format(values=", ".join(values)) for sentence, values in values_by_sentence.items() if values]

    def _merge_changes(self) -> None:
        version, merged = _parse_version(self.data), QueryDict(mutable=True)
        for each in _iterate_inputs(self):
            if value := each.submitted if _is_edited(each, version) else each.stored:
                merged.appendlist(each.field.html_name, value)
        self.data = merged


def lock_on_post(lock_rows: Callable[..., object]) -> Callable[[View], View]:
    """Run a view's POST requests in one transaction, which first calls `lock_rows` with the route's arguments.

    `lock_rows` must take the locks that the view's action takes first.
    """

    def decorate_view(view: View) -> View:
        @wraps(view)
        def locked_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method != "POST":
                return view(request, **arguments)
            with transaction.atomic():
                lock_rows(**arguments)
                return view(request, **arguments)

        return locked_view

    return decorate_view


@dataclass(frozen=True)
class _Input:
    """One control of a form, with its values as a browser submits them. An unchecked box has the empty string."""

    key: str
    field: forms.BoundField
    label: str
    stored: str
    submitted: str
    is_checkbox: bool = False

    def quote(self, value: str) -> str:
        labels = {str(choice): label for choice, label in getattr(self.field.field.widget, "choices", ())}
        if not value:
            return _("(empty)")
        return Truncator(one_line(str(labels.get(value, value)))).chars(MAX_QUOTED_LENGTH)


def _iterate_inputs(form: forms.Form) -> Iterator[_Input]:
    for field in form:
        widget, label, values = field.field.widget, str(field.label), (field.initial, field.data)
        if isinstance(widget, forms.CheckboxSelectMultiple):
            selections = [set(widget.format_value(value) or ()) for value in values]
            for choice, choice_label in widget.choices:
                stored, submitted = (str(choice) if str(choice) in selected else "" for selected in selections)
                yield _Input(f"{field.name} {choice}", field, str(choice_label), stored, submitted, is_checkbox=True)
        elif isinstance(widget, forms.CheckboxInput):
            stored, submitted = ("on" if value else "" for value in values)
            yield _Input(field.name, field, label, stored, submitted, is_checkbox=True)
        else:
            # `format_value` returns None, a string, or for a choice a list of one string.
            texts = ("".join(widget.format_value(field.field.prepare_value(value)) or "") for value in values)
            stored, submitted = ("\n".join(text.splitlines()).strip() for text in texts)
            yield _Input(field.name, field, label, stored, submitted)


def _is_edited(each: _Input, version: dict[str, str]) -> bool:
    return version.get(_get_digest(each.key), "") != _get_digest(each.key, each.submitted)


def _parse_version(data: Mapping[str, Any]) -> dict[str, str]:
    """Return the digests of the submitted version's values, by the digests of their keys."""
    return {pair[:DIGEST_LENGTH]: pair[DIGEST_LENGTH:] for pair in data.get(FIELD_NAME, "").split()}


def _get_digest(key: str, value: object = "key") -> str:
    """Return the empty string for a false `value`."""
    return salted_hmac(__name__, f"{key}={value}", algorithm="sha256").hexdigest()[:DIGEST_LENGTH] if value else ""
