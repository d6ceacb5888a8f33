<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>Gull Line news</title>
    <item><title>Winter fares</title><dc:date>2025-01-06</dc:date></item>
    <item><title>A new berth at Poole</title><dc:date>2025-02-17</dc:date></item>
  </channel>
</rss>
