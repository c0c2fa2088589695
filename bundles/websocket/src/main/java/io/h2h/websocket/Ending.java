package io.h2h.websocket;

/** Why the gateway closes a socket. A reason has at most 123 bytes. */
enum Ending {
    NOT_A_LISTENER(1003, "This socket only sends."),
    STOPPING(1012, "The service is restarting. Connect again with your last event id."),
    UNAVAILABLE(1013, "Events cannot be read now. Connect again with your last event id."),
    TOO_MANY(1013, "Too many sockets are open. Close one, or try again later."),
    NOT_ADMITTED(4401, "Your credentials or your channel are no longer valid."),
    TOO_SLOW(4408, "You read too slowly. Connect again with your last event id."),
    UNKNOWN_ID(4410, "That event id is too old or not yours. Connect without one, then ask for your files' status.");

    final int code;
    final String reason;

    Ending(int code, String reason) {
        this.code = code;
        this.reason = reason;
    }
}
