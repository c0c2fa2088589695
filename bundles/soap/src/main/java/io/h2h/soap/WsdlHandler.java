package io.h2h.soap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.xml.XmlEscapers;
import io.h2h.host.http.HttpPaths;
import java.io.IOException;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.osgi.service.component.annotations.Component;

/** Serves the WSDL with no login, since code generators have none, and with the address at which it was asked for. */
@Component(
        service = Request.Handler.class,
        property = {HttpPaths.PATH + "=" + SoapHandler.PATH + "/wsdl", HttpPaths.ACCESS + "=" + HttpPaths.ANYONE})
public final class WsdlHandler implements Request.Handler {
    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        if (!HttpMethod.GET.is(request.getMethod())) {
            return false;
        }
        HttpURI asked = request.getHttpURI();
        String address = asked.getScheme() + "://" + asked.getAuthority() + SoapHandler.PATH;
        String wsdl = Resources.toString(Resources.getResource(WsdlHandler.class, "payments.wsdl"), UTF_8)
                .replace("ADDRESS", XmlEscapers.xmlAttributeEscaper().escape(address));
        SoapHandler.send(wsdl.getBytes(UTF_8), response, callback);
        return true;
    }
}
