from tables.socket import Application, Receive, Scope, Send, table_socket
from zurpg_site.static_files import with_static_files


def route(pages: Application) -> Application:
    http = with_static_files(pages)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await table_socket(scope, receive, send)
        elif scope["type"] == "http":
            await http(scope, receive, send)

    return application
