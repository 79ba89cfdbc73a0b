package dev.tenon.proto.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
  @ParameterizedTest
  @CsvSource({
    "https://example.com/, '', true",
    "http://example.com/, '', false",
    "https://localhost/, '', false",
    "https://127.0.0.2/, '', false",
    "https://[::1]/, '', false",
    "https://example.com/, *, false",
    "https://a.example.com/, 'x.org, EXAMPLE.com', false",
    "https://notexample.com/, example.com, true",
    "https://example.com/, .example.com, true",
    "https://a.example.com/, *.example.com, false",
    "https://example.com/, example.com:443, false",
    "https://example.com:8443/, example.com:443, true",
    "https://192.0.2.7/, 192.0.2.0/24, false",
    "https://192.0.2.7/, 192.0.2.9/24, false",
    "https://192.0.2.7/, 192.0.2.*, true",
    "https://192.0.2.7/, 192.0.2.8/29, true",
    "https://192.0.2.7/, 192.0.2.0/29, false",
    "https://192.0.2.7/, 0.0.0.0/0, false",
    "https://192.0.2.7/, 192.0.2.7/33, true",
    "https://192.0.2.7/, .2.7, true",
    "https://192.0.2.7/, 192.0.2.7:443, false",
    "https://[2001:db8::1]/, 2001:db8::/32, false",
    "https://[2001:db8::1]/, [2001:db8:0::1]:443, false",
    "https://[2001:db8::1]/, 192.0.2.0/24, true",
    "https://example.com/, *:443, true",
    "https://example.com/, 'x.org example.com', true",
    "https://example.com/, ',,', true",
    "https://state_server:8443/, '', true",
    "https://state_server:8443/, state_server:8443, false",
    "https://xn--bcher-kva.example/, bücher.example, false",
    "https://198.51.100.7/, 192.0.2.0/24, true"
  })
  void noProxyListsTheHostsToReachDirectly(URI url, String exceptions, boolean proxied) {
    Map<String, String> environment =
        Map.of("https_proxy", "proxy.example:3128", "NO_PROXY", exceptions);
    assertThat(Proxies.of(environment).forUrl(url))
        .isEqualTo(
            proxied ? Optional.of(URI.create("http://proxy.example:3128")) : Optional.empty());
  }
}
