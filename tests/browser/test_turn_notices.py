"""The page for turn notices, and the service worker.

A real browser would subscribe at its maker's push service, so the page gets a subscription at a mock instead.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.server.support.client import eventually
from tests.server.turn_notices.mock_service import Subscriber, mock_service
from tests.support.server_process import running_command

SUBSCRIBING = """(subscription => {
    const own = {...subscription, toJSON: () => subscription};
    own.unsubscribe = async () => sessionStorage.clear();
    Object.defineProperty(Notification, "permission", {get: () => "granted"});
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => sessionStorage.on ? own : null;
    PushManager.prototype.subscribe = async () => (sessionStorage.on = true, own);
})"""
# Only the browser's own events can be waited for, so this collects what the worker asks it to wait for.
IN_WORKER = """async ([notice, renewed]) => {
    const calls = [];
    const fire = (event, more) =>
        new Promise(waitUntil => dispatchEvent(Object.assign(event, {waitUntil}, more)));
    registration.showNotification = async (title, options) => calls.push({title, ...options});
    registration.pushManager.subscribe = async () => renewed;
    clients.openWindow = async path => calls.push(`open ${path}`);
    WindowClient.prototype.focus = async () => calls.push("focus");
    await fire(new PushEvent("push", {data: JSON.stringify(notice)}));
    for (const data of [calls[0].data, {path: "/tables/a"}])
        await fire(new Event("notificationclick"), {notification: {data, close() {}}});
    await fire(new Event("pushsubscriptionchange"));
    return calls;
}"""
OBSTACLES = {
    "only over HTTPS": "Object.defineProperty(window, 'isSecureContext', {value: false})",
    "blocks notices": "Object.defineProperty(Notification, 'permission', {value: 'denied'})",
    "cannot get notices": "delete window.PushManager",
    "on its home screen": (
        "delete window.PushManager; Object.defineProperty(navigator, 'userAgent', {value: 'iPhone'})"
    ),
}


def opened(open_page, url, script, **options):
    page = open_page("about:blank", **options)
    page.add_init_script(script)
    page.goto(url)
    return page


def test_notices_are_switched_on_tried_renewed_and_switched_off(open_page, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    arguments = ("serve", "--no-browser", "--port", "0", "--data", str(tmp_path), "--push-origin")
    with mock_service() as push, running_command(*arguments, push.origin) as server:
        own, renewed = Subscriber(push), Subscriber(push)
        script = f"{SUBSCRIBING}({json.dumps(own.as_json())})"
        page = opened(open_page, f"{server.url}/notices", script, viewport=PHONE, color_scheme="dark")
        page.get_by_role("button", name="Switch notices on").press("Enter")
        expect(page.get_by_role("button", name="Switch notices off")).to_be_focused()
        page.reload()
        expect(page.get_by_text("Notices are on.", exact=True)).to_be_visible()
        page.get_by_role("button", name="Send a test notice").click()
        (notice,) = eventually(lambda: own.notices)
        expect(page.locator("#push-result")).to_contain_text("test notice")
        assert_accessible(page)
        assert_fits(page)

        (worker,) = page.context.service_workers
        shown, *clicks = worker.evaluate(IN_WORKER, [notice, renewed.as_json()])
        assert (shown["title"], shown["tag"], clicks) == ("Notices work", "test", ["focus", "open /tables/a"])

        def endpoint():
            seen = page.request.get(f"{server.url}/api/me/push", headers={"Authorization": "Bearer me"})
            return seen.json()["endpoint"]

        assert endpoint() == renewed.endpoint
        page.get_by_role("button", name="Switch notices off").click()
        expect(page.get_by_text("Notices are off.")).to_be_visible()
        assert endpoint() is None


@pytest.mark.parametrize("reason", OBSTACLES)
def test_the_page_says_why_push_cannot_work(open_page, site, reason):
    page = opened(open_page, f"{site}/notices", OBSTACLES[reason], viewport=LAPTOP)
    expect(page.locator("#push-state p:visible")).to_contain_text(reason)
    expect(page.locator("#push-switch")).to_be_hidden()
