package rubus.catalog.type.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.storage.vector.Bytes;

/// A value of `json`: its text as it was written, which is parsed each time a part is wanted.
public record JsonText(Bytes bytes) implements JsonValue {
    @Override
    public JsonKind kind() {
        return switch (Ascii.trim(bytes).at(0)) {
            case '{' -> JsonKind.OBJECT;
            case '[' -> JsonKind.ARRAY;
            case '"' -> JsonKind.STRING;
            case 't', 'f' -> JsonKind.BOOLEAN;
            case 'n' -> JsonKind.NULL;
            default -> JsonKind.NUMBER;
        };
    }

    @Override
    public List<JsonText> elements() {
        if (kind() != JsonKind.ARRAY) {
            return List.of();
        }
        return JsonParsing.read(bytes, parser -> {
            List<JsonText> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(current(parser));
            }
            return elements;
        });
    }

    @Override
    public List<Member> members() {
        if (kind() != JsonKind.OBJECT) {
            return List.of();
        }
        return JsonParsing.read(bytes, parser -> {
            List<Member> members = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                Bytes key = JsonParsing.content(parser);
                parser.nextToken();
                members.add(new Member(key, current(parser)));
            }
            return members;
        });
    }

    /// Of several members with the key, the last counts.
    @Override
    public @Nullable JsonValue field(Bytes key) {
        for (Member member : members().reversed()) {
            if (member.key().equals(key)) {
                return member.value();
            }
        }
        return null;
    }

    @Override
    public @Nullable Bytes asText() {
        return switch (kind()) {
            case NULL -> null;
            case STRING -> JsonParsing.read(bytes, JsonParsing::content);
            case NUMBER, BOOLEAN, ARRAY, OBJECT -> Ascii.trim(bytes);
        };
    }

    @Override
    public void copyTo(JsonWriter out) {
        JsonParsing.copy(bytes, out);
    }

    /// The value at which the parser stands, which it then passes.
    private JsonText current(JsonParser parser) throws IOException {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        if (parser.currentToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_STRING) {
            return new JsonText(bytes.slice(start, start + parser.getTextLength()));
        }
        parser.skipChildren().finishToken();
        return new JsonText(bytes.slice(start, (int) parser.currentLocation().getByteOffset()));
    }
}
