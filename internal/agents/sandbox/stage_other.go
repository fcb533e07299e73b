//go:build !linux

package sandbox

import (
	"errors"
	"os/exec"
)

func startAsNobody(*exec.Cmd, []string) error { return errors.ErrUnsupported }
