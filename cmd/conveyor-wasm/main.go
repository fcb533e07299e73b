//go:build wasip1

// Conveyor-wasm is the WebAssembly of the JavaScript package. npm/conveyor/build.js builds it, and
// npm/conveyor/src/go.js calls it.
package main

import (
	"slices"
	"unsafe"

	"github.com/playfield/playfield/internal/studio/bridge"
)

var (
	rules  = bridge.New()
	buffer []byte // a request, and then its answer
)

// room makes the buffer at least so long, and says where it is.
//
//go:wasmexport room
func room(length int32) *byte {
	buffer = slices.Grow(buffer[:0], int(length))
	return unsafe.SliceData(buffer)
}

// call answers the request in the buffer. It returns the answer's length, negated if that is an error's text.
//
//go:wasmexport call
func call(slot, length int32) int32 {
	answer, err := rules.Call(int(slot), buffer[:length])
	if err != nil {
		buffer = append(buffer[:0], err.Error()...)
		return -int32(len(buffer))
	}
	buffer = append(buffer[:0], answer...)
	return int32(len(buffer))
}

//go:wasmexport numbers
func numbers() *int32 { return unsafe.SliceData(rules.Numbers) }

func main() {}
