package io.h2h.rest;

import com.google.common.io.Resources;
import io.h2h.host.http.HttpPaths;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Describes the API to anyone; it is the same for all partners. */
@Component(
        service = Request.Handler.class,
        property = {HttpPaths.PATH + "=" + OpenApiDocument.PATH, HttpPaths.ACCESS + "=" + HttpPaths.ANYONE})
public final class OpenApiDocument implements Request.Handler {
    static final String PATH = RestApi.ROOT + "/openapi.json";

    private final byte[] document;

    @Activate
    public OpenApiDocument() throws IOException {
        document = Resources.toByteArray(Resources.getResource(OpenApiDocument.class, "openapi.json"));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        if (!Request.getPathInContext(request).equals(PATH)) {
            return false;
        }
        if (!request.getMethod().equals("GET")) {
            throw RestApi.wrongMethod(response, "GET");
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        response.write(true, ByteBuffer.wrap(document), callback);
        return true;
    }
}
