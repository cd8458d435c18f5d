package dev.sidestep.demo.run;

import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/** One counter, summed over the time that each client has been in a cell. That leaves out handshakes and strangers. */
final class MemberTraffic {
    private final Cell cell;
    private final Counter counter;
    /** In the order of the cell's members. */
    private final List<Connection> present = new ArrayList<>();
    /** What the departed had counted when they left, less what all had counted when they came. */
    private long balance;

    MemberTraffic(Cell cell, Counter counter) {
        this.cell = cell;
        this.counter = counter;
    }

    /** Call after each poll. */
    void followMembers() {
        List<Connection> members = cell.members();
        int kept = 0;
        while (kept < present.size()) {
            if (kept < members.size() && members.get(kept).equals(present.get(kept))) {
                kept++;
            } else {
                balance += present.remove(kept).count(counter);
            }
        }
        for (int i = kept; i < members.size(); i++) {
            present.add(members.get(i));
            balance -= members.get(i).count(counter);
        }
    }

    long total() {
        return balance
                + present.stream().mapToLong(member -> member.count(counter)).sum();
    }
}
