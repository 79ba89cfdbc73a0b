package dev.tenon.client.internal.aws;

import dev.tenon.proto.internal.net.Urls;
import java.net.URI;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;

/**
 * The SDK finds no host in an endpoint with an underscore. So it is given another name, and the
 * true one is put back before the request is signed.
 */
final class UnderscoreHosts implements ExecutionInterceptor {
  private static final String STAND_IN = "0underscore0";

  static URI disguise(URI endpoint) {
    return URI.create(
        endpoint.getScheme()
            + "://"
            + Urls.server(endpoint).replace("_", STAND_IN)
            + endpoint.getRawPath());
  }

  @Override
  public SdkHttpRequest modifyHttpRequest(
      Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
    SdkHttpRequest request = context.httpRequest();
    return request.host().contains(STAND_IN)
        ? request.toBuilder().host(request.host().replace(STAND_IN, "_")).build()
        : request;
  }
}
