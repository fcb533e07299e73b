package api

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are labelled only with our own words, so that no caller can make them grow.
type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	page     http.Handler
}

func newMetrics() *metrics {
	m := &metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "playfield_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "game", "code"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "playfield_http_request_duration_seconds", Help: "Time taken to answer a request.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10),
		}, []string{"route", "game"}),
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.seconds,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.page = promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	return m
}

func (m *metrics) count(route, game string, status int, began time.Time) {
	m.requests.WithLabelValues(route, game, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route, game).Observe(time.Since(began).Seconds())
}

func (m *metrics) serve(w http.ResponseWriter, r *http.Request) error {
	m.page.ServeHTTP(w, r)
	return nil
}

// noted is an answer whose status is kept.
type noted struct {
	http.ResponseWriter
	status int
}

func (n *noted) WriteHeader(status int) {
	n.status = status
	n.ResponseWriter.WriteHeader(status)
}

// Unwrap is for [http.ResponseController].
func (n *noted) Unwrap() http.ResponseWriter { return n.ResponseWriter }
