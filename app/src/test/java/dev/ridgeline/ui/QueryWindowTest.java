package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.shell.RunViewKind;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class QueryWindowTest extends WindowCase {
    @Test
    void aRowLeadsToItsSliceAndAResultBecomesALane() {
        openOn(Commands.SAMPLE, "QUERY");
        ask(
                "SELECT rank, name, start_ns, duration_ns, id FROM kernels WHERE rank = 2 ORDER BY duration_ns DESC LIMIT 3");
        TableView<?> table = lookup("#query-result").query();
        interact(() -> {
            table.getSelectionModel().select(0);
            table.requestFocus();
        });
        hit(KeyCode.ENTER);
        settle();
        SelectedItem kernel = run().session.focus().getValue().orElseThrow();
        assertThat(kernel.details().title()).endsWith("Conv2DBackpropFilter");
        assertThat(run().session.member(kernel.capture()).rank()).isEqualTo(2);

        interact(() -> resources.shell.view.set(RunViewKind.QUERY));
        clickOn("#query-lane").clickOn("#sheet-accept");
        settle();
        assertThat(run().session.resultLanes.get().get(0).items())
                .hasSize(3)
                .anyMatch(item -> item.span().equals(kernel.position().span()));
        assertThat(resources.shell.view.get()).isEqualTo(RunViewKind.TIMELINE);
    }

    @Test
    void aResultPagesAndIsFilteredAndAQueryIsCompletedAndSaved() {
        openOn(Commands.SAMPLE, "QUERY");
        ask("SELECT range AS n FROM range(1500)");
        clickOn("#query-next");
        settle();
        assertThat(texts("#query")).contains("Rows 1001 to 1500, of 1500");
        interact(() -> lookup("#query-result-filter").<TextField>query().setText("149"));
        settle();
        assertThat(lookup("#query-result").queryTableView().getItems()).hasSize(11);

        ask("SELECT nam FROM slices");
        assertThat(lookup("#query-error").<TextArea>query().getText()).contains("LINE 1");

        TextArea editor = lookup("#query-editor").query();
        interact(() -> {
            editor.replaceText(0, editor.getLength(), "FROM slices SELECT sel");
            editor.requestFocus();
        });
        hit(KeyCode.TAB);
        assertThat(editor.getText()).isEqualTo("FROM slices SELECT self_ns");

        MenuButton saved = lookup("#query-saved").query();
        interact(() -> saved.getItems().get(0).fire());
        interact(() -> lookup("#sheet-name").<TextField>query().setText("my_query"));
        settle();
        clickOn("#sheet-accept");
        settle();
        assertThat(saved.getItems()).map(MenuItem::getText).contains("my_query");
    }

    @Test
    void aRunawayQueryIsCancelled() {
        openOn(Commands.SAMPLE, "QUERY");
        ask("SELECT 1");
        interact(() ->
                lookup("#query-editor").<TextArea>query().setText("SELECT sum(hash(range)) FROM range(1000000000000)"));
        clickOn("#query-run").clickOn("#query-cancel");
        settle();

        assertThat(texts("#query")).contains("The query was cancelled.");
    }

    private void ask(String sql) {
        interact(() -> lookup("#query-editor").<TextArea>query().setText(sql));
        clickOn("#query-run");
        settle();
    }
}
