import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connections

from games.inbox.transport import listener


@pytest.fixture
def smtp_port(transactional_db):
    """Our listener, on a thread of the test's process."""
    loop, database_thread = asyncio.new_event_loop(), ThreadPoolExecutor(1)
    loop.set_default_executor(database_thread)

    def run():
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(serving)

    with socket.create_server(("127.0.0.1", 0)) as listening:
        serving = loop.create_task(listener.serve(listening))
        thread = threading.Thread(target=run)
        thread.start()
        yield listening.getsockname()[1]
        loop.call_soon_threadsafe(serving.cancel)
        thread.join()
    database_thread.submit(connections.close_all).result()
    loop.close()
