package io.h2h.fileadapter;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.host.config.ChannelConfig;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words a failure: the channel, what it was doing, and the cause. */
final class ChannelFailure {
    private ChannelFailure() {}

    /** @param action continues "cannot ..." */
    static GatewayException of(ChannelConfig channel, String action, Exception cause) {
        String start = "Channel " + label(channel) + " cannot " + action + ": ";
        if (cause instanceof GatewayException named) {
            return new GatewayException(
                    named.problem().code(), start + named.problem().detail(), cause);
        }
        ErrorCode code = cause instanceof InvalidSetting ? ErrorCode.SYS_003 : ErrorCode.FILE_010;
        String reason = reason(cause);
        return new GatewayException(code, start + reason + (reason.endsWith(".") ? "" : "."), cause);
    }

    static String label(ChannelConfig channel) {
        return channel.partnerId() + "/" + channel.name();
    }

    /** The JDK's file exceptions hold only the path, and leave the reason to their type. */
    static String reason(Throwable cause) {
        String message = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            return message + " does not exist";
        }
        if (cause instanceof AccessDeniedException) {
            return "access to " + message + " is denied";
        }
        if (cause instanceof NotDirectoryException) {
            return message + " is not a directory";
        }
        return message != null ? message : cause.getClass().getSimpleName();
    }
}
