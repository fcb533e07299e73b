//go:build js

package main

import (
	"context"
	"errors"
	"syscall/js"
)

// await blocks its goroutine until a promise settles.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer resolve.Release()
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// bytesOf copies a string or a Uint8Array. Anything else is nil.
func bytesOf(value js.Value) []byte {
	switch value.Type() {
	case js.TypeString:
		return []byte(value.String())
	case js.TypeObject:
		data := make([]byte, value.Length())
		js.CopyBytesToGo(data, value)
		return data
	}
	return nil
}

// inboxOf gives the page's messages, and is closed when the page has closed its line.
func inboxOf(ctx context.Context, job js.Value) <-chan []byte {
	inbox := make(chan []byte)
	go func() {
		for {
			message, _ := await(job.Call("nextMessage"))
			if message.IsNull() {
				close(inbox)
				return
			}
			select {
			case inbox <- bytesOf(message):
			case <-ctx.Done():
				return
			}
		}
	}()
	return inbox
}

// line is a [local.Line].
type line struct{ job js.Value }

func (l line) Send(message []byte)          { l.job.Call("send", string(message)) }
func (l line) Hold(id string)               { l.job.Call("hold", id) }
func (l line) Release(id string)            { l.job.Call("release", id) }
func (l line) Warn(doing string, err error) { l.job.Call("warn", doing+": "+err.Error()) }

// vault is a [local.Vault].
type vault struct{ worker js.Value }

func (v vault) Get(key string) ([]byte, error) {
	value, err := await(v.worker.Call("get", key))
	return bytesOf(value), err
}

func (v vault) Put(key string, value []byte) error {
	_, err := await(v.worker.Call("put", key, string(value)))
	return err
}

func (v vault) Remove(key string) error {
	_, err := await(v.worker.Call("remove", key))
	return err
}

func (v vault) All(prefix string) (values [][]byte, err error) {
	list, err := await(v.worker.Call("all", prefix))
	for i := 0; err == nil && i < list.Length(); i++ {
		values = append(values, bytesOf(list.Index(i)))
	}
	return values, err
}
