package gate

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Client is whoever a share is given to: an IPv4 address, or an IPv6 /64, which one subscriber has whole.
// The zero value is a caller that did not come over the network.
type Client netip.Addr

type clientKey struct{}

// WithClient marks work as being for a client.
func WithClient(ctx context.Context, client Client) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// ClientOf tells whom some work is for.
func ClientOf(ctx context.Context) Client {
	client, _ := ctx.Value(clientKey{}).(Client)
	return client
}

func clientAt(address netip.Addr) Client {
	address = plain(address)
	if address.Is6() {
		address = netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return Client(address)
}

// plain gives the one form in which addresses are compared.
func plain(address netip.Addr) netip.Addr { return address.Unmap().WithZone("") }

// Alias names a client in what is stored. Its key is never written down, so once the server has stopped
// no one can tell which address an alias stood for.
func (g *Gate) Alias(client Client) string {
	mac := hmac.New(sha256.New, []byte(g.aliasKey))
	mac.Write(netip.Addr(client).AsSlice())
	return hex.EncodeToString(mac.Sum(nil)[:8])
}

func (g *Gate) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(g.Proxies, func(p netip.Prefix) bool { return p.Contains(plain(address)) })
}

// origin follows X-Forwarded-For back from a peer, for as long as it meets only proxies. Each proxy adds its own
// peer at the end, so whatever stands before the first other address may be forged, and is not read.
func (g *Gate) origin(peer netip.Addr, header http.Header) netip.Addr {
	hops := strings.Join(header.Values("X-Forwarded-For"), ",")
	for g.isProxy(peer) {
		comma := strings.LastIndexByte(hops, ',')
		hop, ok := parseHop(strings.TrimSpace(hops[comma+1:]))
		if !ok {
			break
		}
		peer, hops = hop, hops[:max(comma, 0)]
	}
	return peer
}

// parseHop reads an address, to which some proxies add a port.
func parseHop(text string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr(), true
	}
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return address, err == nil
}
