"""Crawl with Scrapy: spider.py links|next URL

`links` prints the title and the links of every page of the site. `next` follows "Next" links.
"""

import json
import re
import sys
from urllib.parse import urldefrag

import scrapy
from scrapy.crawler import CrawlerProcess

job, start = sys.argv[1:]
site = start.rpartition("/")[0]


class Links(scrapy.Spider):
    name = "links"

    async def start(self):
        yield scrapy.Request(start)

    def parse(self, response):
        if response.headers.get("Content-Type", b"").startswith(b"text/html"):
            links = {
                urldefrag(response.urljoin(h))[0] for h in response.css("a::attr(href)").getall()
            }
            links = sorted({re.sub(r"^(https?://[^/]+)$", r"\1/", link) for link in links})
            title = " ".join(response.css("title::text").get("").replace("\u200b", "").split())
            print(json.dumps({"Page": response.url, "Title": title, "Links": links}))
            yield from (scrapy.Request(link) for link in links if link.startswith(site))


class Next(Links):
    def parse(self, response):
        if href := response.xpath('//a[.="Next"]/@href').get():
            print(json.dumps(response.urljoin(href)))
            yield response.follow(href)


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": 32,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 32,
        "DOWNLOAD_DELAY": 0,
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "LOG_LEVEL": "ERROR",
    }
)
process.crawl(Links if job == "links" else Next)
process.start()
