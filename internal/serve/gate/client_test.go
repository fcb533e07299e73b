package gate

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

func TestAClientIsAnAddressOrWhatANamedProxySays(t *testing.T) {
	g := New()
	g.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct{ name, peer, forwarded, want string }{
		{"direct", "192.0.2.1", "", "192.0.2.1"},
		{"on a dual-stack socket", "::ffff:192.0.2.1", "", "192.0.2.1"},
		{"IPv6", "2001:db8:1:2:3:4:5:6%eth0", "", "2001:db8:1:2::"},
		{"no proxy", "192.0.2.1", "192.0.2.9", "192.0.2.1"},
		{"a proxy", "127.0.0.1", "192.0.2.9", "192.0.2.9"},
		{"a proxy on a dual-stack socket", "::ffff:127.0.0.1", "192.0.2.9", "192.0.2.9"},
		{"a proxy that says nothing", "127.0.0.1", "", "127.0.0.1"},
		{"forged", "127.0.0.1", "192.0.2.1, 10.0.0.1, 192.0.2.9", "192.0.2.9"},
		{"forged on a line of its own", "127.0.0.1", "192.0.2.1\n192.0.2.9", "192.0.2.9"},
		{"forged before nonsense", "127.0.0.1", "192.0.2.1, unknown", "127.0.0.1"},
		{"two proxies", "127.0.0.1", "192.0.2.1, 192.0.2.9,10.1.1.1", "192.0.2.9"},
		{"only proxies", "127.0.0.1", "10.1.1.1", "10.1.1.1"},
		{"with a port", "127.0.0.1", "192.0.2.9:4711", "192.0.2.9"},
		{"IPv6 with a port", "127.0.0.1", "[2001:db8::9]:4711", "2001:db8::"},
	} {
		header := http.Header{"X-Forwarded-For": strings.Split(c.forwarded, "\n")}
		if got := netip.Addr(clientAt(g.origin(netip.MustParseAddr(c.peer), header))); got.String() != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnAliasHoldsForOneClientOfOneServer(t *testing.T) {
	g := New()
	alias := g.Alias(numbered(1))
	if alias != g.Alias(numbered(1)) || alias == g.Alias(numbered(2)) || alias == New().Alias(numbered(1)) {
		t.Errorf("the alias is %s", alias)
	}
}

// numbered is one of many clients.
func numbered(n int) Client { return Client(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)})) }
