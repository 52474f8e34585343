package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.model.Note;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.shell.RunViewKind;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Workspaces hold these names and ordinals. New constants and components go at the end; record them with {@code -Dridgeline.record=true}. */
class StoredNamesTest {
    private static final Path LISTING = Commands.HOME.resolve("app/src/test/resources/stored-names.txt");
    private static final String STORED = """
    model.SliceKind model.SliceMeaning model.CollectiveKind model.DataType model.LaneRole model.LinkKind model.RoleMap model.GradientSummary
    store.Manifest store.UserData$Kind store.UserData$Profile advice.SavedPlan capture.session.CaptureHosts capture.settings.CaptureMethod
    capture.settings.CaptureSetting ui.capture.SavedProfiles$Profile ui.shell.Preferences$Key ui.shell.RunViewKind ui.tracks.LaneArrangement
    whatif.SavedScenario whatif.Change whatif.Change$Scaling whatif.Change$Removal""";

    @Test
    void noStoredNameOrOrdinalChanges() throws Exception {
        Set<String> names = new TreeSet<>();
        for (String type : STORED.split("\\s+")) {
            list(Class.forName("dev.ridgeline." + type), names);
        }
        for (CaptureTable<?> table : CaptureTable.ALL) {
            for (ColumnSpec column : table.columns().getEnumConstants()) {
                names.add("%s %s %s".formatted(table.fileName(), column.columnName(), column.type()));
            }
        }

        assertThat(names).containsAll(Files.readAllLines(LISTING));
        if (Boolean.getBoolean("ridgeline.record")) {
            Files.write(LISTING, names);
        }
        assertThat(names).hasSameSizeAs(Files.readAllLines(LISTING));
    }

    private static void list(Type type, Set<String> names) {
        if (type instanceof ParameterizedType generic) {
            Stream.of(generic.getActualTypeArguments()).forEach(argument -> list(argument, names));
        } else if (type instanceof Class<?> plain && plain.isEnum() && plain != WarningCode.class) {
            Stream.of((Enum<?>[]) plain.getEnumConstants())
                    .forEach(constant -> names.add(
                            // A view is remembered by its name, so the tabs may change their order.
                            plain.getSimpleName()
                                    + (plain == RunViewKind.class ? " " : " " + constant.ordinal() + " ")
                                    + constant.name()));
        } else if (type instanceof Class<?> plain && plain.isRecord() && plain != Note.class) {
            for (RecordComponent component : plain.getRecordComponents()) {
                names.add(plain.getSimpleName() + " " + component.getName());
                list(component.getGenericType(), names);
            }
        }
    }
}
