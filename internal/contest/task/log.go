package task

import (
	"fmt"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/agents/llm"
)

// maxLog is how many bytes of a seat's output are kept from each end of a game.
const maxLog = 16 << 10

// log keeps the start and the end of what a program prints; a crash's traceback is at the end.
type log struct {
	mutex      sync.Mutex
	head, tail []byte
	total      int
}

func (l *log) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	room := min(len(data), maxLog-len(l.head))
	l.head, l.tail, l.total = append(l.head, data[:room]...), append(l.tail, data[room:]...), l.total+len(data)
	if extra := len(l.tail) - maxLog; extra > maxLog {
		l.tail = append(l.tail[:0], l.tail[extra:]...)
	}
	return len(data), nil
}

func (l *log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	tail, gap := l.tail[max(0, len(l.tail)-maxLog):], ""
	if lost := l.total - len(l.head) - len(tail); lost > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", lost)
	}
	return llm.Redact(strings.ToValidUTF8(string(l.head)+gap+string(tail), "\ufffd"))
}
