/* What one private Slurm cannot show. tests/cluster.sh runs the scripts for real. */
#include "support/harness.h"

/* An sbatch that gives the shards to the last of several clusters and any other job to the first.
 * It logs each job's name and cluster. */
static void use_federation(void) {
    write_file("bin/sbatch", "#!/bin/bash\n"
                             "for word; do case $word in\n"
                             "  --clusters=*) all=${word#*=} ;;\n"
                             "  --job-name=*) name=${word#*=} ;;\n"
                             "esac; done; cat >/dev/null\n"
                             "[ $name = dacey ] && chosen=${all##*,} || chosen=${all%%,*}\n"
                             "echo $name $chosen >>../jobs; echo \"7${chosen:+;$chosen}\"\n");
    succeed("chmod +x bin/sbatch");
}

TEST(the_merge_goes_to_the_cluster_that_took_the_shards) {
    use_federation();
    expect(
        "PATH=$PWD/bin:$PATH \"$SOURCE/cluster/slurm.sh\" . 2 out --clusters=east,west; cat jobs",
        0, "7;west\ndacey west\ndacey-merge west\n", "");
}

TEST(no_cluster_is_named_unless_the_user_names_one) {
    use_federation();
    expect("PATH=$PWD/bin:$PATH \"$SOURCE/cluster/slurm.sh\" . 2 out; cat jobs", 0,
           "7\ndacey\ndacey-merge\n", "");
}
