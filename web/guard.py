"""Who is served: this computer's browser, or with a token the network's; never another site."""

import re
import secrets

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .replies import fault_reply

# Another site can point its own name at this computer, but it cannot be a bare address.
LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)
ADDRESS_HOST = re.compile(r"([0-9]{1,3}\.){3}[0-9]{1,3}(:[0-9]+)?")
COOKIE_SECONDS = 30 * 86_400
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # An upgrade must not leave the browser with scripts of two releases.
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        turned_away = self._answer_instead(Request(scope)) if scope["type"] == "http" else None
        await (turned_away or self.app)(scope, receive, send_with_headers)

    def _answer_instead(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        if not (LOOPBACK_HOST.fullmatch(host) or (self.token and ADDRESS_HOST.fullmatch(host))):
            return _refusal(request, "the Host is not this computer; use the address as printed")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refusal(request, "requests from other sites are refused")
        if not self.token:
            return None
        # Browsers share cookies between the ports of one host.
        cookie = f"puzzlelens-{request.scope['server'][1]}"
        if request.method == "GET" and self._is_token(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, self.token, COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(request.cookies.get(cookie)) or self._is_token(bearer):
            return None
        return _refusal(request, "the token is missing or old; scan the code in the terminal")

    def _is_token(self, text: str | None) -> bool:
        offered = (text or "").encode(errors="replace")
        return self.token is not None and secrets.compare_digest(offered, self.token.encode())


def _refusal(request: Request, cause: str) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(f"PuzzleLens: {cause}.", 403)
    return fault_reply("forbidden", cause)
