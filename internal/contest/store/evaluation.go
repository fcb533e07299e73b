package store

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// EpisodesFile is the index of an evaluation's folder.
const EpisodesFile = "episodes.jsonl"

// Evaluation is the store of an evaluation's folder. It is not safe for concurrent use, but for Journal.
type Evaluation struct {
	Store
	lines *lines
}

// OpenEvaluation reads what a folder holds, if anything, and writes nothing.
func OpenEvaluation(dir string) (*Evaluation, error) {
	index := &lines{dir: dir}
	return &Evaluation{Store{dir, index}, index}, index.read()
}

// IDs lists the id of each line of the index. One that was played again is there again, until [Evaluation.Tidy].
func (e *Evaluation) IDs() (ids []string) {
	for _, l := range e.lines.log.Items {
		ids = append(ids, l.ID)
	}
	return ids
}

// Tidy drops each line of the index that a later one has replaced.
func (e *Evaluation) Tidy() error {
	x := e.lines
	if len(x.numbers) == len(x.log.Items) {
		return nil
	}
	var text []byte
	for i, l := range x.log.Items {
		if x.numbers[l.ID] == i {
			text = append(append(text, wire.Marshal(l)...), '\n')
		}
	}
	if err := files.WriteIn(x.dir, EpisodesFile, text); err != nil {
		return err
	}
	return x.read()
}

// line is a record as episodes.jsonl documents it. It tells only of the seat that is scored: the other
// seats are in the replay, and the options and versions in the manifest.
type line struct {
	ID      string        `json:"id"`
	Agent   string        `json:"agent"`
	Game    string        `json:"game"`
	Seed    uint64        `json:"seed"`
	Seat    int           `json:"seat"`
	Score   int           `json:"score"`
	Merit   *float64      `json:"merit,omitempty"`
	End     replay.End    `json:"end"`
	Actions int           `json:"actions"`
	Faults  []match.Fault `json:"faults,omitempty"`
	outcome.Usage
	ReplaySum string `json:"replaySum,omitempty"`
}

// lines is the index that is episodes.jsonl, with transcripts and logs as files beside it.
type lines struct {
	dir     string
	log     *files.Log[line]
	numbers map[string]int // of each id's last item in the log, from 0
}

func (x *lines) read() (err error) {
	x.log, err = files.OpenLog[line](filepath.Join(x.dir, EpisodesFile))
	if err != nil {
		return err
	}
	x.numbers = map[string]int{}
	for i, l := range x.log.Items {
		x.numbers[l.ID] = i
	}
	return nil
}

// TranscriptPath is where the exchanges of a game's models lie within its folder, with forward slashes.
func TranscriptPath(id string) string { return "transcripts/" + id + ".jsonl" }

// LogPath is where what an episode's agent printed and did wrong lies within its folder, with forward slashes.
func LogPath(id string) string { return "logs/" + id + ".txt" }

// Line gives a record as the index would hold it, for comparing.
func Line(r outcome.Record) any { return lineOf(r) }

func lineOf(r outcome.Record) line {
	return line{
		ID: r.ID, Agent: r.Seats[r.Subject].Name, Game: r.Game, Seed: r.Seed, Seat: r.Subject,
		Score: r.Score(), Merit: r.Merit, End: r.End, Actions: r.Actions, Faults: r.Faults, Usage: r.Usage,
		ReplaySum: r.ReplaySum,
	}
}

// WriteEpisodes replaces the index of an evaluation's folder in one step. The records' replays must be there already.
func WriteEpisodes(dir string, records []*outcome.Record) error {
	var text []byte
	for _, r := range records {
		text = append(append(text, wire.Marshal(lineOf(*r))...), '\n')
	}
	return files.WriteIn(dir, EpisodesFile, text)
}

func (x *lines) put(_ context.Context, o outcome.Outcome) error {
	var transcript []byte
	for _, exchange := range o.Transcript {
		transcript = append(append(transcript, wire.Marshal(exchange)...), '\n')
	}
	bulk := map[string][]byte{TranscriptPath(o.ID): transcript, LogPath(o.ID): logOf(o)}
	if err := files.WriteAll(x.dir, bulk); err != nil {
		return err
	}
	err := x.log.Append(lineOf(o.Record))
	if err == nil {
		x.numbers[o.ID] = len(x.log.Items) - 1
	}
	return err
}

// logOf is what the scored seat printed, which may have been cut, and then its faults, which never are.
func logOf(o outcome.Outcome) []byte {
	text := []byte(o.Logs[o.Subject])
	for _, fault := range o.Faults {
		if len(text) > 0 && text[len(text)-1] != '\n' {
			text = append(text, '\n')
		}
		text = fmt.Appendln(text, fault.Describe("turn"))
	}
	return text
}

func (x *lines) get(_ context.Context, id string) (*outcome.Record, error) {
	number, ok := x.numbers[id]
	if !ok || x.log.Items[number].End == "" {
		return nil, nil
	}
	l := x.log.Items[number]
	l.Seat = min(max(l.Seat, 0), replay.MaxSeats-1) // the file may have been edited
	return &outcome.Record{
		ID: l.ID, Game: l.Game, Seed: l.Seed, Subject: l.Seat, Merit: l.Merit,
		Seats: append(make([]outcome.Seat, l.Seat), outcome.Seat{Name: l.Agent, Score: l.Score}),
		End:   l.End, Actions: l.Actions, Faults: l.Faults, Usage: l.Usage, ReplaySum: l.ReplaySum,
	}, nil
}

// Journal opens the transcript of a model's game, which grows as the game is played.
func (e *Evaluation) Journal(id string) (agent.Journal, error) {
	log, err := files.OpenLog[agent.Exchange](filepath.Join(e.dir, TranscriptPath(id)))
	return journal{log}, err
}

type journal struct{ log *files.Log[agent.Exchange] }

func (j journal) Past() []agent.Exchange                        { return j.log.Items }
func (j journal) Add(_ context.Context, e agent.Exchange) error { return j.log.Append(e) }
