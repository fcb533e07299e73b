package llm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxModelsFile = 256 << 10 // bytes
	maxNesting    = 32        // tables and lists within each other
	maxPrice      = 1e9       // for a million tokens, in any currency
	maxLimit      = 1 << 24   // tokens in one reply

	// noKeys never repeats what was found.
	noKeys = "found what looks like a key; put the key in an environment variable, and that variable's name in keyEnv"
)

var (
	// keyText matches the keys of the common providers. A model's name has no such long run without a hyphen.
	keyText = regexp.MustCompile(`\b(sk-|gsk_|xai-|hf_|nvapi-|pplx-|AIza)[\w-]*[A-Za-z0-9]{20}`)
	// A variable's name has no long run without an underscore, whereas a key with no prefix does.
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9]{0,23}(_[A-Za-z0-9]{0,24})*$`)
)

// ReadModels reads a models file, which is TOML. The path - is standard input.
func ReadModels(path string, stdin io.Reader) (Models, error) {
	text, err := files.ReadText(path, stdin, maxModelsFile)
	if err != nil {
		return nil, err
	}
	models, err := parseModels(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", terminal.Line(path), err)
	}
	return models, nil
}

func parseModels(text []byte) (Models, error) {
	if at := keyText.FindIndex(text); at != nil {
		return nil, fmt.Errorf("line %d: %s", 1+bytes.Count(text[:at[0]], []byte("\n")), noKeys)
	}
	var document map[string]any
	err := toml.Unmarshal(text, &document)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	if err := checkValues(document, nil); err != nil {
		return nil, err
	}
	if err := checkModels(document); err != nil {
		return nil, err
	}
	var file struct{ Models Models }
	err = toml.Unmarshal(text, &file)
	return file.Models, err
}

// syntaxError says where a text stops being TOML. It does not repeat the line, which may hold a key.
func syntaxError(text []byte, err error) error {
	reason := terminal.Line(strings.TrimPrefix(err.Error(), "toml: "))
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("not TOML: %s", reason)
	}
	line, column := syntax.Position() // from 1, in bytes
	lines := bytes.Split(text, []byte("\n"))
	row := lines[min(line, len(lines))-1]
	// The library names only the first byte of a character such as a curly quote or a no-break space.
	if found, size := utf8.DecodeRune(row[min(column-1, len(row)):]); size > 1 {
		reason = fmt.Sprintf("found %#U outside plain quotes", found)
	}
	return fmt.Errorf("not TOML at line %d, column %d: %s", line, column, reason)
}

// checkValues refuses, at any depth, a field that is named for a key, and what JSON cannot hold.
func checkValues(value any, path []string) (err error) {
	fail := func(reason string) error { return fmt.Errorf("%s: %s", terminal.Line(strings.Join(path, ".")), reason) }
	if len(path) > maxNesting {
		return fail(fmt.Sprintf("nested deeper than the limit of %d", maxNesting))
	}
	switch value := value.(type) {
	case string:
		if keyField.MatchString(path[len(path)-1]) {
			return fail(noKeys)
		}
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fail(fmt.Sprintf("found %v, want a finite number", value))
		}
	case time.Time, toml.LocalDate, toml.LocalTime, toml.LocalDateTime:
		return fail("found a date or a time, want it in quotes")
	case []any:
		for i := 0; err == nil && i < len(value); i++ {
			err = checkValues(value[i], append(path, fmt.Sprint(i)))
		}
	case map[string]any:
		names := slices.Sorted(maps.Keys(value))
		for i := 0; err == nil && i < len(names); i++ {
			err = checkValues(value[names[i]], append(path, names[i]))
		}
	}
	return err
}

func checkModels(document map[string]any) error {
	if len(document) == 0 {
		return errors.New("it names no model; want a table such as [models.NAME] for each")
	}
	root := wire.Parse(wire.Marshal(document), "")
	for _, name := range root.Names() {
		if name != "models" {
			root.Failf("found %s at the top, want only tables such as [models.NAME]", wire.Quote(name))
		}
	}
	models := root.Field("models")
	if len(models.Names()) == 0 {
		models.Failf("it names no model; want a table such as [models.NAME] for each")
	}
	for _, name := range models.Names() {
		checkModel(name, models.Field(name))
	}
	if err := root.Err(); err != nil {
		return errors.New(terminal.Line(err.Error())) // a field's path holds the user's names
	}
	return nil
}

func checkModel(name string, table wire.Value) {
	fields := []string{"api", "url", "keyEnv", "model", "body", "drop", "system", "pictures", "tools", "price"}
	for _, field := range table.Names() {
		if !slices.Contains(fields, field) && table.Field(field).JSON()[0] == '{' && wire.Suggest(field, fields) == "" {
			table.Failf("unknown table %s; a name with a dot in it needs quotes, as in [models.%s]",
				wire.Quote(field), wire.Quote(name+"."+field))
		}
	}
	table.Object(fields...)
	apis := []string{OpenAI, Anthropic}
	m := Model{API: apis[table.Field("api").Or(OpenAI).OneOf(apis...)]}
	table.Field("model").Or("-").Text(1, 1000)
	for _, flag := range []string{"system", "pictures", "tools"} {
		table.Field(flag).Or(false).Bool()
	}
	if keyEnv := table.Field("keyEnv"); keyEnv.Present() {
		checkKeyEnv(keyEnv)
	}
	if address := table.Field("url"); address.Present() {
		checkURL(address)
	} else if m.API == OpenAI && table.Field("keyEnv").Or(keyVariable).Text(1, maxModelsFile) != keyVariable {
		table.Failf("it has a key of its own and no url; want the url that the key is for")
	}
	if price := table.Field("price").Object("input", "output"); price.Present() {
		price.Field("input").Float(0, maxPrice)
		price.Field("output").Float(0, maxPrice)
	}
	if body := table.Field("body"); body.Present() {
		checkBody(body)
	}
	if drop := table.Field("drop"); drop.Present() {
		checkDrop(drop, table.Field("body"), m.format().optionalFields())
	}
}

func checkKeyEnv(keyEnv wire.Value) {
	if !variableName.MatchString(keyEnv.Text(1, maxModelsFile)) {
		keyEnv.Failf("want the name of an environment variable, such as MY_KEY, with no $; a key is never in the file")
	}
}

func checkURL(address wire.Value) {
	text := address.Text(1, maxModelsFile)
	path := strings.TrimRight(Model{URL: text}.Address(), "/")
	if len(keysInURL(text)) > 0 {
		address.Failf(noKeys)
	}
	if !isWebAddress(text) {
		address.Wantf(wantedURL)
	}
	for _, f := range []format{openAI{}, anthropic{}} {
		if strings.HasSuffix(path, "/"+f.path()) {
			address.Wantf("the address without /%s, which is added", f.path())
		}
	}
}

// checkBody refuses the fields that would replace the prompt, or make a reply that is not read whole.
func checkBody(body wire.Value) {
	for _, name := range body.Names() {
		field := body.Field(name)
		switch {
		case name == "messages" || name == "system":
			field.Failf("this holds the prompt, and cannot be set; --prompt changes what a model is told")
		case name == "model":
			field.Failf("set model beside body, not in it")
		case name == "stream" && field.Bool():
			field.Wantf("false, since a reply is read whole")
		case name == "n" && string(field.JSON()) != "1":
			field.Wantf("1, since only one reply is read")
		case slices.Contains(limitFields, name):
			field.Int(1, maxLimit)
		}
	}
}

func checkDrop(drop, body wire.Value, optional []string) {
	for _, item := range drop.List(0, 100) {
		if string(item.JSON()) == `"system"` {
			item.Failf("write system = false, which moves the system message into the first user message")
		}
		name := optional[item.OneOf(optional...)]
		if body.Field(name).Present() {
			item.Failf("%s is also set in body; want it in one of them", name)
		}
	}
}
