/* The host has no traps, so this hands the report a made-up machine: one of those named by argv. */

#include <baton/baton.h>
#include <baton/internal/port.h>

#include <string.h>

int main(int argc, char **argv)
{
    static const uintptr_t registers[] = {0x11, 0x22, 0x33, 0x44, 0xabc};
    const char *scene = argc > 1 ? argv[1] : "";
    uintptr_t *canary = baton_task_self()->root.stack.canary;
    baton_locals nobody = {0}, handlers = {0};
    baton_machine_state machine = {
        .locals = strcmp(scene, "lost") == 0 ? &nobody : BATON_LOCALS,
        .pc = 0x1234,
        .sp = (uintptr_t)(strcmp(scene, "deep") == 0 ? canary - 4 : canary + 100),
        .address = 0x5678,
        .registers = registers,
        .register_names = "one two six ten last",
    };

    if (strcmp(scene, "spoiled") == 0)
        *canary = 0;
    baton_port_mask();
    baton_host_locals = &handlers;
    baton_report_fatal(BATON_FAULT_TRAP, "load access fault", NULL, &machine);
}
