import pytest

from games.inbox.parsing.markup import MAX_DELIMITER_COUNT, MOST_TOKENS, markup_lines
from tests.inbox.parsing.mails import TURN_TEXT, played, raw_mail

OLD_MOVE = "1/6 L49 right"


@pytest.mark.parametrize(
    "opening",
    [
        "[Zatre]",
        "On Monday, Zatre wrote: [Zatre]",
        "-----Original Message-----",
        "-----Ursprüngliche Nachricht-----",
        "---------- Forwarded message ---------",
        "Begin forwarded message:",
        "From: Ada\nSent: Monday\nTo: Zatre\nSubject: Re: Your turn",
        "*From:* Ada\n\n*Sent:* Monday",
        "De : Ada\nEnvoyé : lundi\nObjet : RE",
        "Feladó: Ada <ada@player.example>\nKüldve: hétfő\nTárgy: RE",
        "On Monday, 4 May 2026, Ada <ada@player.example>\nwrote:",
        "2026-05-04 9:12 GMT+02:00 Ada <ada@player.example>:",
    ],
)
def test_an_old_move_in_an_unmarked_earlier_mail_is_not_played(opening):
    history = f"{opening}\n\n{OLD_MOVE}\n\n{TURN_TEXT}"
    assert played(raw_mail(f"Did this arrive?\n\n{history}")) == "nothing"
    assert played(raw_mail(f"3/5 M50 down\n\n{history}")) == "M50=3 M51=5"


@pytest.mark.parametrize(
    "quote",
    [
        f"> Example:\n{OLD_MOVE}\n> More",
        f"> Reply to this mail with a move of your own, such as this one\n{OLD_MOVE}\n\n> More",
        "> Ben says that the game is as good as over. Do as he did.\nresign\n> More",
        f"  >> {OLD_MOVE}",
        f"| {OLD_MOVE}",
    ],
)
def test_quoted_lines_and_their_wrapped_tails_ask_for_nothing(quote):
    assert played(raw_mail(f"Thanks\n\n{quote}")) == "nothing"


@pytest.mark.parametrize(
    "text",
    [
        "> [Zatre]\n> It is your turn\n3/5 M50 down\n> More",
        "> Open the game at https://zatre.example/games/12/with/a/long/address\n3/5 M50 down",
        "On Monday, Zatre wrote:\n\n3/5 M50 down\n\n> [Zatre]",
        "Classification: Internal\nMy move:\n3/5 M50 down",
        "*** EXTERNAL MESSAGE ***\n3/5 M50 down",
        "My original idea:\n3/5 M50 down",
        "Looking forward to it:\n3/5 M50 down",
    ],
)
def test_own_lines_close_to_a_quote_or_a_banner_count(text):
    assert played(raw_mail(text)) == "M50=3 M51=5"


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote><blockquote>a</blockquote>{}</blockquote>",
        "<div><blockquote>a</div>{}</blockquote></div>",
        "<div>[<b>Zatre</b>]</div><div>{}</div>",
        "<div style='DISPLAY: none'><p>{}</p></div>",
        '<div title="a>b" hidden>{}</div>',
        "<span style='font-size:0px'>{}</span>",
        "<style>\n{}\n</style>",
        "<head><title>{}</title></head>",
        "<!-- <p>{}</p> -->",
        "<del>{}</del>",
        "<blockquote/>{}",
        "<div style='display:none' style=''>{}</div>",
        "<div style='display&#58;none'>{}</div>",
        "<!--[if mso]><p>{}</p><![endif]-->",
        "<!-- <p>{}</p>",
        "<a href='<p>{}</p>",
        "<script><p>{}</p>",
        "<textarea></p>{}</textarea>",
        "<iframe><p>{}</p></iframe>",
        "<table><tr><td>Example:</td><td>{}</td></tr></table>",
        "Example:\n{}\n",
    ],
)
def test_quoted_hidden_and_labelled_html_plays_nothing(markup):
    assert played(raw_mail(markup.format(OLD_MOVE), "text/html")) == "nothing"


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote>[Zatre]</blockquote>3/5&nbsp;<b>M</b>50\ndown",
        "<head><meta charset=utf-8><div style='font-size:0.9em'>3/5 M50 down",
        "<pre>Hello\n3/5 M50 down\n&gt; 1/6 L49 right</pre>",
        "<p hidden>a<p>3/5 M50 down<o:p></o:p>",
        "<!--[if !mso]><!--><p>3/5 M50 down</p><!--<![endif]-->",
        "<![if !supportLists]><![unknown[ a ]]>3/5 M50 down<![endif]>",
        "<title>[Zatre]</title><p>3/5 &#77;50 down</p><a href='",
        pytest.param(f"<p title='&#{'9' * 5000};'>3/5 M50 down</p>&#{'9' * 5000};", id="huge references"),
        pytest.param(f"<img src='data:image/png;base64,{('A' * 63 + '/') * 20_000}'>3/5 M50 down", id="inline image"),
    ],
)
def test_html_is_read_as_it_is_shown(markup):
    assert played(raw_mail(markup, "text/html")) == "M50=3 M51=5"


@pytest.mark.parametrize(
    "filler", ["<b>" * MOST_TOKENS, f"<b{' a' * MAX_DELIMITER_COUNT}>"], ids=["tokens", "delimiters"]
)
def test_html_past_a_limit_keeps_only_complete_lines(filler):
    lines = markup_lines(f"<p>first</p>3/5 M50{filler} down<p>last</p>")
    assert [line.text for line in lines if line.text] == ["first"]
