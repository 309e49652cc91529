import json

from playwright.sync_api import expect

from tests.support import contract


def execute(page, operation):
    """Open an operation, run it with its example, and return the status and the body shown."""
    block = page.locator(f"#operations-{operation}")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Execute").click()
    answer = block.locator(".live-responses-table .response")
    status = answer.locator(".response-col_status").inner_text()
    return status, json.loads(answer.locator(".highlight-code code").inner_text())


def test_a_guest_starts_a_match_from_the_reference_with_no_other_host(chromium, embedded_server):
    with chromium.new_page() as page:
        fetched, complaints = [], []
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(f"{embedded_server.url}/docs")
        expect(page.locator(".opblock")).to_have_count(
            len([*contract.operations()]), timeout=30_000
        )

        _, welcome = execute(page, "accounts-createGuest")
        status, match = execute(page, "matches-createMatch")

    assert status == "201"
    assert [seat["player"] for seat in match["seats"]] == [welcome["player"]["username"], "easy"]
    assert all(url.startswith(embedded_server.url) for url in fetched)
    assert complaints == []
