/* Replacing a file atomically. Where the system allows, the new one has no name until it is whole,
 * so that even a killed process leaves nothing behind. */
#include "system/file.h"

#include "base/error.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40
#define NAME_ATTEMPTS 100U

/* The length of the path's folder, with its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Follows symbolic links, even to a file that does not exist yet. */
static bool find_target(vb_replacement *file) {
    char link[sizeof file->target];
    int length = snprintf(link, sizeof link, "%s", file->path);
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        size_t start = link[0] == '/' ? 0 : folder_length(file->target);
        if (start + (size_t)length >= sizeof file->target) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(file->target + start, link, (size_t)length);
        file->target[start + (size_t)length] = '\0';
        length = (int)readlink(file->target, link, sizeof link);
        if (length <= 0) {
            return true;
        }
    }
    errno = ELOOP;
    return false;
}

static int open_folder(const vb_replacement *file, int flags) {
    char folder[sizeof file->target + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(file->target), file->target);
    return open(folder, flags | O_CLOEXEC, 0666);
}

static bool link_unnamed(vb_replacement *file) {
    char self[40];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file->descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

static bool create_named(vb_replacement *file) {
    file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0;
}

/* Tries names beside the target until `take` finds one free. */
static bool take_name(vb_replacement *file, bool (*take)(vb_replacement *file)) {
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.verbete-%ld-%x",
                 (int)folder_length(file->target), file->target, (long)getpid(),
                 (unsigned)vb_private_seed() + attempt);
        if (take(file)) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    file->temporary[0] = '\0';
    return false;
}

static bool create_unnamed(vb_replacement *file) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) {
        file->descriptor = open_folder(file, O_TMPFILE | O_WRONLY);
    }
#endif
    return file->descriptor >= 0;
}

/* As far as this user may: the file is replaced all the same. */
static void copy_permissions(int descriptor, const struct stat *old) {
    bool same_owner = fchown(descriptor, old->st_uid, old->st_gid) == 0;
    bool same_group = same_owner || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_owner ? 07777 : same_group ? 0777 : 0707));
}

verbete_status vb_replacement_begin(vb_replacement *file, const char *path, verbete_error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    file->path = path;
    file->descriptor = -1;
    file->direct = exists && !S_ISREG(old.st_mode);
    file->target[0] = file->temporary[0] = '\0';
    if (file->direct) {
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return file->descriptor >= 0 ? VERBETE_OK : vb_fail_system(error, path, "write");
    }
    if ((exists && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0) || !find_target(file) ||
        !(create_unnamed(file) || take_name(file, create_named))) {
        return vb_fail_system(error, path, "write");
    }
    if (exists) {
        copy_permissions(file->descriptor, &old);
    }
    return VERBETE_OK;
}

verbete_status vb_replacement_write(vb_replacement *file, verbete_text bytes,
                                    verbete_error *error) {
    for (size_t done = 0; done < bytes.length;) {
        ssize_t written = write(file->descriptor, bytes.bytes + done, bytes.length - done);
        if (written < 0 && errno != EINTR) {
            return vb_fail_system(error, file->path, "write");
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return VERBETE_OK;
}

static void discard_name(vb_replacement *file) {
    if (file->temporary[0]) {
        unlink(file->temporary);
        file->temporary[0] = '\0';
    }
}

/* Signals wait meanwhile, so that an interrupt cannot strand the temporary name. */
static verbete_status move_into_place(vb_replacement *file, verbete_error *error) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    verbete_status status = VERBETE_OK;
    if (!(file->temporary[0] || take_name(file, link_unnamed)) ||
        rename(file->temporary, file->target) != 0) {
        status = vb_fail_system(error, file->path, "replace");
        discard_name(file);
    }
    file->temporary[0] = '\0';
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static verbete_status commit(vb_replacement *file, verbete_error *error) {
    if (fsync(file->descriptor) != 0 && errno != EINVAL) {
        return vb_fail_system(error, file->path, "write");
    }
    VB_TRY(move_into_place(file, error));
    /* If this fails a crash may bring the old file back, but whole. */
    int folder = open_folder(file, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return VERBETE_OK;
}

verbete_status vb_replacement_end(vb_replacement *file, verbete_status status,
                                  verbete_error *error) {
    if (status == VERBETE_OK && !file->direct) {
        status = commit(file, error);
    }
    discard_name(file);
    close(file->descriptor);
    file->descriptor = -1;
    return status;
}

verbete_status vb_replace_file(const char *path, verbete_text bytes, verbete_error *error) {
    vb_replacement file;
    VB_TRY(vb_replacement_begin(&file, path, error));
    return vb_replacement_end(&file, vb_replacement_write(&file, bytes, error), error);
}
