package web

import "github.com/coder/websocket"

const statusTaken = websocket.StatusCode(4000) // the game was opened elsewhere

// tenancy is a socket's hold on a game.
type tenancy struct {
	socket   *socket
	released chan struct{}
}

// claim makes a game one socket's alone. Any other that holds it is closed, and has saved it on return.
func (a *App) claim(id string, s *socket) {
	for {
		a.mu.Lock()
		other, taken := a.tenants[id]
		if !taken {
			a.tenants[id] = tenancy{s, make(chan struct{})}
		}
		a.mu.Unlock()
		if !taken {
			return
		}
		other.socket.stop(websocket.CloseError{Code: statusTaken, Reason: "This game is now open somewhere else."})
		<-other.released
	}
}

func (a *App) release(id string, s *socket) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if held := a.tenants[id]; held.socket == s {
		close(held.released)
		delete(a.tenants, id)
	}
}
