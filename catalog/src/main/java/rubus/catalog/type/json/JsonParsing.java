package rubus.catalog.type.json;

import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;
import static rubus.storage.error.SqlState.UNTRANSLATABLE_CHARACTER;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import rubus.catalog.type.Utf8;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Reads JSON text with Jackson, and gives its errors PostgreSQL's form.
final class JsonParsing {
    static final int MAX_DEPTH = 5000;
    private static final int CONTEXT_BYTES = 50;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /// Reads one value, from a parser that stands on its first token.
    @FunctionalInterface
    interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private JsonParsing() {}

    /// Applies the reader to text that must be one value, all of which the reader must take.
    static <T> T read(Bytes text, Reader<T> reader) {
        try (JsonParser parser = FACTORY.createParser(text.array(), text.offset(), text.length())) {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "The input string ended unexpectedly");
            }
            T result = reader.read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "Expected end of input, but found \"" + parser.getText() + "\"");
            }
            return result;
        } catch (StreamConstraintsException e) {
            throw new SqlException(STATEMENT_TOO_COMPLEX, "stack depth limit exceeded", e)
                    .detail("JSON may nest " + MAX_DEPTH + " levels deep.");
        } catch (JsonProcessingException e) {
            throw explain(e, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void validate(Bytes text) {
        var _ = read(text, JsonParser::skipChildren);
    }

    /// Sends every part of the text to a writer.
    static void copy(Bytes text, JsonWriter out) {
        BytesBuilder scratch = new BytesBuilder();
        var _ = read(text, parser -> {
            copyToken(parser, out, scratch);
            while (!parser.getParsingContext().inRoot()) {
                parser.nextToken();
                copyToken(parser, out, scratch);
            }
            return out;
        });
    }

    private static void copyToken(JsonParser parser, JsonWriter out, BytesBuilder scratch) throws IOException {
        switch (parser.currentToken()) {
            case START_ARRAY -> out.beginArray();
            case START_OBJECT -> out.beginObject();
            case END_ARRAY, END_OBJECT -> out.end();
            case FIELD_NAME -> out.key(content(parser, scratch));
            case VALUE_STRING -> out.string(content(parser, scratch));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.number(content(parser, scratch));
            case VALUE_TRUE, VALUE_FALSE -> out.bool(parser.getBooleanValue());
            case VALUE_NULL, VALUE_EMBEDDED_OBJECT, NOT_AVAILABLE -> out.nullValue();
        }
    }

    /// The current token's text, which is in `scratch` if it is ASCII.
    private static Bytes content(JsonParser parser, BytesBuilder scratch) throws IOException {
        char[] characters = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        scratch.clear();
        scratch.extend(parser.getTextLength());
        byte[] bytes = scratch.array();
        for (int i = 0; i < scratch.length(); i++) {
            char character = characters[offset + i];
            if (character == 0 || character > Byte.MAX_VALUE) {
                return content(parser);
            }
            bytes[i] = (byte) character;
        }
        return scratch.view();
    }

    /// The current string or key. Escapes can spell what is not text, which only matters once it is decoded.
    static Bytes content(JsonParser parser) throws IOException {
        String text = parser.getText();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == 0) {
                throw new SqlException(UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
                        .detail("\\u0000 cannot be converted to text.");
            }
            if (Character.isSurrogate(character) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new JsonParseException(parser, "Unicode low surrogate must follow a high surrogate");
            }
        }
        return Bytes.of(text);
    }

    /// Jackson's message is cut where it turns to its own options and to places in the text.
    private static SqlException explain(JsonProcessingException cause, Bytes text) {
        String problem =
                cause.getOriginalMessage().split(": enable | \\((for |start marker|not recognized as|consider)", 2)[0];
        SqlException error = new SqlException(INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json", cause)
                .detail(problem + ".");
        JsonLocation place = cause.getLocation();
        if (place == null) {
            return error;
        }
        Bytes read = Utf8.clip(text, Math.clamp(place.getByteOffset(), 0, text.length()));
        int from = Utf8.clip(read, Math.max(0, read.length() - CONTEXT_BYTES)).length();
        String shown = (from > 0 ? "..." : "") + read.slice(from, read.length());
        return error.with(
                ErrorField.CONTEXT,
                "JSON data, line " + place.getLineNr() + ": " + shown.substring(shown.lastIndexOf('\n') + 1));
    }
}
