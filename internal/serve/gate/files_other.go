//go:build !unix

package gate

func connectionLimit() int { return maxConnections }
