"""Web servers on loopback for the crawling benchmarks."""

import asyncio
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_NGINX = """
daemon off; master_process off; pid nginx.pid; error_log /dev/null;
events {{}}
http {{
    access_log off; types {{ text/html html; }} default_type application/octet-stream;
    expires 1h; keepalive_requests 1000000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _serving(command: Sequence[str], port: int) -> Iterator[str]:
    with subprocess.Popen(command) as server:
        try:
            for _ in range(200):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@contextmanager
def nginx(root: Path) -> Iterator[str]:
    """Serve a folder as fast as can be, and give its address."""
    port = _free_port()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "nginx.conf").write_text(_NGINX.format(port=port, root=root))
        with _serving(["nginx", "-e", "stderr", "-p", scratch, "-c", "nginx.conf"], port) as url:
            yield url


@contextmanager
def slow(root: Path, seconds: float) -> Iterator[str]:
    """Serve a folder, waiting before each response."""
    port = _free_port()
    with _serving([sys.executable, __file__, str(root), str(port), str(seconds)], port) as url:
        yield url


async def _serve_slowly(root: Path, port: int, seconds: float) -> None:
    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(seconds)
                file = root / Path(request.split()[1].decode()).name
                status, body = (200, file.read_bytes()) if file.is_file() else (404, b"")
                head = f"HTTP/1.1 {status} -\r\nContent-Type: text/html\r\n"
                writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        writer.close()

    await (await asyncio.start_server(talk, "127.0.0.1", port)).serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve_slowly(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])))
