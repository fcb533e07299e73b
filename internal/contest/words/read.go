package words

import (
	"context"
	"fmt"
	"os"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/replay"
)

// Read gives the replay of a game in a folder, and the answers of its transcript, as [Place] does. Neither file may
// hold more than limit bytes. Without a transcript the error is [fs.ErrNotExist].
func Read(ctx context.Context, folder *os.Root, id string, limit int64) (*replay.Replay, []*Answer, error) {
	transcript, err := readTranscript(folder, id, limit)
	if err != nil {
		return nil, nil, err
	}
	text, err := files.ReadWithin(folder, store.ReplayPath(id), limit)
	if err != nil {
		return nil, nil, err
	}
	var r *replay.Replay
	text, err = files.DecodeText(text)
	if err == nil {
		r, err = replay.Parse(text)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", store.ReplayPath(id), err)
	}
	answers, err := Place(ctx, id, r, transcript)
	return r, answers, err
}

func readTranscript(folder *os.Root, id string, limit int64) ([]agent.Exchange, error) {
	text, err := files.ReadWithin(folder, store.TranscriptPath(id), limit)
	if err != nil {
		return nil, err
	}
	return files.ParseLog[agent.Exchange](store.TranscriptPath(id), text)
}
