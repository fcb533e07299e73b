package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
	// reportPolicy is for a page from a result folder, which anyone may have written.
	reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

func setSecurityHeaders(header http.Header) {
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
}

// checkHost guards against DNS rebinding, in which a site points its own name at this machine's loopback address.
func (a *App) checkHost(r *http.Request) error {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !ok || !local.IP.IsLoopback() {
		return nil
	}
	host := hostname(r.Host)
	_, err := netip.ParseAddr(host)
	isAddress, isLocalhost := err == nil, host == "localhost" || strings.HasSuffix(host, ".localhost")
	if isAddress || isLocalhost || slices.Contains(a.hosts, host) {
		return nil
	}
	return failure{http.StatusForbidden, fmt.Errorf(
		"this server answers to localhost, not to %s; behind a proxy, give serve that name with --host", wire.Quote(host))}
}

func hostname(hostPort string) string { return strings.ToLower((&url.URL{Host: hostPort}).Hostname()) }

// ownPages refuses requests that another site's page makes. A program that is no browser sends neither header.
func (a *App) ownPages(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		site := r.Header.Get("Sec-Fetch-Site")
		own := site == "" || site == "same-origin" || site == "none"
		if origin := r.Header.Get("Origin"); origin != "" && own {
			from, err := url.Parse(origin)
			own = err == nil && (strings.EqualFold(from.Host, r.Host) || slices.Contains(a.hosts, hostname(from.Host)))
		}
		if !own {
			err := fmt.Errorf("only Playfield's own pages may use %s", wire.Quote(r.URL.Path))
			return failure{http.StatusForbidden, err}
		}
		return h(w, r)
	}
}
