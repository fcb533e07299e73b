//go:build !unix

package batch

import "errors"

// Map needs a system on which a process inherits file descriptors.
func Map(int, int) ([]byte, error) { return nil, errors.ErrUnsupported }
