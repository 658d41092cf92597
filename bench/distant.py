"""A relay on loopback that puts a database a 2 ms round trip away.

python -m bench.distant PORT DATABASE_PORT
"""

import asyncio
import sys
from contextlib import suppress

ONE_WAY_SECONDS = 0.001


async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await reader.read(1 << 20):
            await asyncio.sleep(ONE_WAY_SECONDS)
            writer.write(data)
    writer.close()


async def main(port: int, database_port: int) -> None:
    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", database_port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = await asyncio.start_server(relay, "127.0.0.1", port)
    print("ready", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
