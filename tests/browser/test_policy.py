from playwright.sync_api import expect


def test_the_api_docs_work_under_the_policy(open_page):
    page = open_page()
    page.goto("/api/v1/docs")
    page.get_by_text("Play Move").click()

    expect(page.get_by_role("button", name="Try it out")).to_be_visible()


def test_a_script_that_got_into_a_page_would_not_run(open_page, console_errors):
    page = open_page()
    page.goto("/")

    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")

    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in console_errors.pop()
