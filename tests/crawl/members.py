"""A site with a login, and queries that log in to it."""

from tests.servers import Reply, Site, page

FORM = """<title>Log in</title><form action=/enter method={method}>
<label>User <input name=user></label><label>Key <input name=key type={kind}></label></form>"""


def members_site(method="post", kind="password", headers=None, **settings):
    """`/account` shows the balance to whoever has logged in, and may be kept for ten minutes."""

    def enter(handler):
        return Reply(page("Welcome", "account"), headers={"Set-Cookie": "user=ann"})

    def account(handler):
        balance = "secret-42" if "user=ann" in (handler.headers["Cookie"] or "") else "hidden"
        kept = {"Cache-Control": "max-age=600"} | (headers or {})
        return Reply(page("Account", text=f"Balance: {balance}"), headers=kept)

    pages = {"/login": FORM.format(method=method, kind=kind), "/account": account}
    return Site(pages, otherwise=enter, **settings)


def logging_in(site):
    return (
        f"{site.at('login')} : {{*Form=>$_F}}, submit($_F, {{User=>ann, Key=>k}}) : "
        "{*account<$_A>}, $_A : {*Balance=>$B}"
    )
