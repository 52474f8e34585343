package dev.ridgeline.export.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableFormatTest {
    private static final String HOSTILE = "=cmd|' /C calc'!A0,\"<img src=x>\"\u001b[2J\n";

    @Test
    void csvKeepsTextAsTextAndNumbersAsNumbers() throws IOException {
        assertThat(write(TableFormat.CSV))
                .isEqualTo(
                        "name,at_ns,sizes,unknown\n\"'=cmd|' /C calc'!A0,\"\"<img src=x>\"\"\u001b[2J\n\",-1500,\"[1, 2000]\",\n");
    }

    @Test
    void jsonKeepsEveryValueAndTheWarnings() throws IOException {
        JsonNode json = new ObjectMapper().readTree(write(TableFormat.JSON));

        assertThat(json.get("schema").asInt()).isEqualTo(1);
        assertThat(json.at("/rows/0/name").asText()).isEqualTo(HOSTILE);
        assertThat(json.at("/rows/0/sizes").toString()).isEqualTo("[1,2000]");
        assertThat(json.at("/rows/0/unknown").isNull()).isTrue();
        assertThat(json.at("/warnings/0/code").asText()).isEqualTo("partial");
    }

    @Test
    void tablesForPeopleHaveUnitsAndNoLiveMarkup() throws IOException {
        assertThat(write(TableFormat.TABLE))
                .contains("-1.500 µs", "1 B, 2.0 kB")
                .doesNotContain("\u001b", "Gap")
                .hasLineCount(2);
        assertThat(write(TableFormat.MARKDOWN))
                .contains("cmd\\|", "\\<img src=x\\>")
                .hasLineCount(3);
    }

    private static String write(TableFormat format) throws IOException {
        List<TableColumn<String>> columns = List.of(
                TableColumn.text("name", "name", row -> row),
                TableColumn.time("at_ns", "start", row -> -1500L),
                TableColumn.bytes("sizes", "size", row -> List.of(1L, 2000L)),
                TableColumn.time("unknown", "gap", row -> null));
        StringWriter out = new StringWriter();
        format.write(
                ResultTable.of(
                        columns,
                        new RowReport<>(
                                List.of(HOSTILE), List.of(new Note(WarningCode.PARTIAL, Message.verbatim("Odd."))))),
                Language.EN,
                out);
        return out.toString();
    }
}
