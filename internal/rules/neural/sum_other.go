//go:build !amd64

package neural

func quickest(l Layer) summer { return plain(l) }
