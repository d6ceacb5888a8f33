"""What is fetched after a login, or is marked as private, reaches no one else."""

import pytest

import htmlqs
from htmlqs.api.answers import PartialError
from htmlqs.api.calls import parse_query
from htmlqs.crawl import crawl
from tests.crawl.members import logging_in, members_site
from tests.crawl.runs import one
from tests.servers import Reply, Site, page

BALANCE = "{*Balance=>$B}"


def exported(repository, tmp_path, **settings):
    repository.export(tmp_path / "out.warc", **settings)
    return (tmp_path / "out.warc").read_text()


@pytest.mark.parametrize(
    ("method", "kind"),
    [("post", "password"), ("post", "text"), ("get", "password"), ("get", "text")],
)
def test_pages_behind_a_login_are_kept_apart(repository, tmp_path, method, kind):
    with members_site(method, kind) as site:
        for _ in range(2):
            assert htmlqs.query(logging_in(site), allow_post=True) == [{"B": "secret-42"}]
        assert [each.kind for each in repository.list(["*/account"])] == ["personal"]
        assert "secret-42" not in exported(repository, tmp_path, private=True)
        assert "key=k" not in exported(repository, tmp_path)
        assert htmlqs.query(BALANCE, offline=True) == []
        with pytest.raises(PartialError):
            htmlqs.query(BALANCE, site.at("account"), offline=True)
        assert htmlqs.query(BALANCE, site.at("account")) == [{"B": "hidden"}]
        assert htmlqs.query(logging_in(site), allow_post=True) == [{"B": "secret-42"}]


def test_a_session_that_logs_in_is_not_served_what_it_saw_before(repository):
    with members_site() as site, htmlqs.connect() as db, db.session(allow_post=True) as session:
        session.run(parse_query(f"{site.at('account')} : {BALANCE}", "query"))
        [found] = session.run(parse_query(logging_in(site), "query")).results
        assert found.rows == [("secret-42",)]


def test_a_cookie_that_any_visitor_gets_keeps_nothing_apart(repository):
    home = Reply(page("Home", "a"), headers={"Set-Cookie": "visit=1"})
    with Site({"/": home, "/a": page("A")}) as site:
        crawl(repository, [site.url])
    assert [each.kind for each in repository.list()] == ["web", "web"]


@pytest.mark.parametrize("headers", [{"Vary": "Cookie"}, {"Cache-Control": "private, max-age=600"}])
def test_a_page_that_depends_on_a_cookie_from_a_link_is_private(repository, tmp_path, headers):
    with members_site(headers=headers) as site:
        query = "{*account<$_A>}, $_A : " + BALANCE
        assert htmlqs.query(query, site.at("enter?token=1")) == [{"B": "secret-42"}]
        assert "secret-42" not in exported(repository, tmp_path)
        assert "secret-42" in exported(repository, tmp_path, private=True)
        assert htmlqs.query(BALANCE, site.at("account")) == [{"B": "hidden"}]


def test_a_copy_that_varies_by_cookie_does_not_serve_a_run_that_has_one(repository):
    with members_site(headers={"Vary": "Cookie"}) as site:
        assert htmlqs.query(BALANCE, site.at("account")) == [{"B": "hidden"}]
        query = "{*account<$_A>}, $_A : " + BALANCE
        assert htmlqs.query(query, site.at("enter?token=1")) == [{"B": "secret-42"}]


def test_a_copy_serves_only_the_user_agent_that_it_varies_by(repository):
    def greeting(handler):
        headers = {"Vary": "Accept-Encoding, User-Agent", "Cache-Control": "max-age=600"}
        return Reply(page(handler.headers["User-Agent"][:5]), headers=headers)

    with Site({"/": greeting}) as site:
        for agent in "phone", "phone", "table":
            assert one(repository, site.url, headers=(f"User-Agent: {agent}",)).title == agent
        assert one(repository, site.url).title == "htmlq"
        assert site.hits["/"] == 3
