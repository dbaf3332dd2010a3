/* The client's transport in a browser: the browser's own WebSocket, behind dialer.h.
 * docs/protocol.md has the framing. */
#pragma once

/* `arrived` is called whenever a socket has received something, and may poll or destroy it. A
 * hidden tab gets no frames, so this is what keeps its session going. */
void browser_socket_set_listener(void (*arrived)(void));
