package core

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"io"
	"net/http"
	"reflect"
	"strings"
)

// A payload is a request's body. It can be read once for each attempt.
type payload struct {
	mediaType string
	pieces    []piece
}

// A piece is in memory, or else part of a file.
type piece struct {
	content []byte
	section *io.SectionReader
}

func (p *payload) write(text string) { p.pieces = append(p.pieces, piece{content: []byte(text)}) }

func (p *payload) writeFrom(name string, reader io.Reader) error {
	if reader == nil {
		return &ArgumentError{name, "expected content"}
	}
	if section := remainderOf(reader); section != nil {
		p.pieces = append(p.pieces, piece{section: section})
		return nil
	}
	content, err := io.ReadAll(reader)
	p.pieces = append(p.pieces, piece{content: content})
	return err
}

// remainderOf is nil for what cannot be read twice, such as a pipe.
func remainderOf(reader io.Reader) *io.SectionReader {
	file, ok := reader.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	end, err := file.Seek(0, io.SeekEnd)
	if _, back := file.Seek(start, io.SeekStart); err != nil || back != nil || end <= start {
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
}

func (p *payload) attach(request *http.Request) {
	for _, piece := range p.pieces {
		request.ContentLength += int64(len(piece.content))
		if piece.section != nil {
			request.ContentLength += piece.section.Size()
		}
	}
	if request.ContentLength > 0 {
		request.Body = p.open()
		request.GetBody = func() (io.ReadCloser, error) { return p.open(), nil }
	}
}

func (p *payload) open() io.ReadCloser {
	readers := make([]io.Reader, len(p.pieces))
	for i, piece := range p.pieces {
		readers[i] = bytes.NewReader(piece.content)
		if piece.section != nil {
			readers[i] = io.NewSectionReader(piece.section.Outer())
		}
	}
	// net/http sends a body that it knows to be in memory in one packet with the headers.
	if len(readers) == 1 {
		return io.NopCloser(readers[0])
	}
	return io.NopCloser(io.MultiReader(readers...))
}

// payloadOf is nil for a call that sends nothing.
func payloadOf(call *Call, form []Param) (*payload, error) {
	p := &payload{mediaType: cmp.Or(call.MediaType, "application/json")}
	if call.Body != nil {
		if call.OptionalBody && reflect.ValueOf(call.Body).IsZero() {
			return nil, nil
		}
		content, err := marshal("body", call.Body, false)
		p.pieces = []piece{{content: content}}
		return p, err
	}
	switch body := call.RawBody.(type) {
	case string:
		p.write(body)
	case *string:
		if body == nil {
			return nil, nil
		}
		p.write(*body)
	case io.Reader:
		return p, p.writeFrom("body", body)
	default:
		if call.MediaType == "" || call.OptionalBody {
			return nil, nil
		}
		return p, p.writeForm(form)
	}
	return p, nil
}

func (p *payload) writeForm(fields []Param) error {
	if p.mediaType == "multipart/form-data" {
		return p.writeMultipart(fields)
	}
	var pairs []string
	for _, field := range fields {
		a, err := field.argument()
		if err != nil {
			return err
		}
		pairs = append(pairs, field.pairs(a)...)
	}
	p.write(strings.Join(pairs, "&"))
	return nil
}

var partQuotes = strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, "%5C")

// writeMultipart does without mime/multipart, which would copy each file into memory.
func (p *payload) writeMultipart(fields []Param) error {
	boundary := rand.Text()
	p.mediaType += "; boundary=" + boundary
	for _, field := range fields {
		parts, err := partsOf(field)
		if err != nil {
			return err
		}
		for _, part := range parts {
			head := "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + partQuotes.Replace(part.field) + `"`
			if part.Name != "" {
				head += `; filename="` + partQuotes.Replace(part.Name) + `"`
			}
			if part.ContentType != "" {
				head += "\r\nContent-Type: " + part.ContentType
			}
			if err := checkHeader("Content-Type", part.ContentType); err != nil {
				return err
			}
			p.write(head + "\r\n\r\n")
			if err := p.writeFrom(part.field, part.Content); err != nil {
				return err
			}
			p.write("\r\n")
		}
	}
	p.write("--" + boundary + "--\r\n")
	return nil
}

// Only the part of a file has a Name.
type part struct {
	File
	field string
}

func partsOf(field Param) (parts []part, err error) {
	files, isFiles := field.Value.([]File)
	if file, ok := field.Value.(File); ok {
		files, isFiles = []File{file}, true
	}
	if isFiles {
		for _, file := range files {
			file.Name = cmp.Or(file.Name, field.Name)
			file.ContentType = cmp.Or(file.ContentType, field.contentType, "application/octet-stream")
			parts = append(parts, part{file, field.Name})
		}
		return parts, nil
	}
	a, err := field.argument()
	entries := a.spread()
	if field.Style == "deepObject" {
		entries = a.flattened(field.Name)
	} else if field.Name == "" {
		entries = a.exploded()
	}
	for _, entry := range entries {
		content := File{Content: strings.NewReader(entry.text), ContentType: field.contentType}
		if entry.kind == jsonObject || entry.kind == jsonArray {
			content.ContentType = cmp.Or(content.ContentType, "application/json")
		}
		parts = append(parts, part{content, entry.name})
	}
	return parts, err
}
