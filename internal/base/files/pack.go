package files

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
)

// Pack gzips data that is to be stored, for speed more than for size.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// Unpack undoes [Pack], for data of at most limit bytes.
func Unpack(packed []byte, limit int64) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("past the limit of %s", size(limit))
	}
	return data, err
}
