"""A loopback relay that holds everything up, as bad Wi-Fi does."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def slow_link(server, seconds):
    """Yields a stand-in for the server, whose `delay` is the time there and back.

    Its `sockets` says whether WebSockets are "passed", "refused" or "ignored".
    """
    link, loop = SimpleNamespace(delay=seconds, sockets="passed"), asyncio.new_event_loop()

    async def take(reader, queue):
        with suppress(OSError):
            while data := await reader.read(65536):
                if b"Upgrade: websocket" in data and link.sockets != "passed":
                    if link.sockets == "refused":
                        break
                    continue
                queue.put_nowait((loop.time() + link.delay / 2, data))
        queue.put_nowait((loop.time() + link.delay / 2, b""))

    async def give(queue, writer):
        """In order, even when the delay changes on the way."""
        while not writer.is_closing():
            due, data = await queue.get()
            await asyncio.sleep(due - loop.time())
            writer.write(data) if data else writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        out, back = asyncio.Queue(), asyncio.Queue()
        with suppress(asyncio.CancelledError):
            await asyncio.gather(take(reader, out), give(out, far_writer), take(far_reader, back), give(back, writer))

    async def serve(is_over):
        async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
            link.port = listener.sockets[0].getsockname()[1]
            is_up.set()
            await is_over.wait()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve(is_over))

    is_up, is_over = threading.Event(), asyncio.Event()
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    assert is_up.wait(20)
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(is_over.set)
        thread.join(5)
