package dev.ridgeline.capture.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ShellQuotingTest {
    @Property(seed = "8", tries = 300)
    void splittingUndoesJoining(@ForAll("words") List<String> words) {
        assertThat(ShellQuoting.split(ShellQuoting.join(words))).isEqualTo(words);
    }

    @Property(seed = "8", tries = 30)
    void bashReadsTheSameWords(@ForAll("words") List<String> words) {
        String echoed = new TargetShell(new LocalTarget(), List.of())
                .run("printf '%s\\0' first " + ShellQuoting.join(words))
                .text();

        assertThat(echoed)
                .isEqualTo("first\0" + words.stream().map(word -> word + "\0").collect(Collectors.joining()));
    }

    @Test
    void aLineIsSplitAsAShellWouldButNothingIsExpanded() {
        assertThat(ShellQuoting.split("a\\ b \"c \\\" \\d $e\" '' \\\n  *"))
                .containsExactly("a b", "c \" \\d $e", "", "*");
        assertThatThrownBy(() -> ShellQuoting.split("it's")).hasMessageContaining("not closed");
    }

    @Provide
    Arbitrary<List<String>> words() {
        return Arbitraries.strings()
                .withChars("ab=-~ '\"\\$`!*?;&|<>(){}[]#%\n\t训")
                .ofMaxLength(8)
                .list()
                .ofMaxSize(5);
    }
}
