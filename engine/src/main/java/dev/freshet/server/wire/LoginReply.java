package dev.freshet.server.wire;

import java.time.Duration;

/** A new session, and how long it lasts without a request. */
public record LoginReply(String token, long sessionId, Duration validity, SessionStatus status) {}
