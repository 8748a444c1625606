"""The practice table as a web page. The server draws each message, and the page's scripts only place them."""
