// Random histories of moves, copies and edits, with a scan after each, against a model.
#include <algorithm>
#include <random>
#include <set>

#include "test_project.h"

namespace rondo::test {
namespace {

class History {
public:
    explicit History(unsigned seed) : random_(seed) {}

    void step() {
        if (ids_.size() < 2) return create();
        const std::string path = std::next(ids_.begin(), below(ids_.size()))->first;
        constexpr void (History::*events[])(const std::string&) = {
            &History::edit,           &History::move_with_meta, &History::move_alone,
            &History::copy_with_meta, &History::copy_alone,     &History::lose_meta,
            &History::destroy};
        (this->*events[below(std::size(events))])(path);
    }

    // Every file has the ID that the model says, and every piece still shows its own picture.
    void scan_and_check() {
        project_.scan();
        const AssetIndex index = project_.index();
        std::set<std::string> distinct;
        for (auto& [path, id] : ids_) {
            const std::string actual = to_string(index.id_of(path));
            if (id.empty()) id = actual;
            ASSERT_EQ(actual, id) << path;
            ASSERT_TRUE(distinct.insert(id).second) << path;
        }
        ASSERT_EQ(project_.get("a.level"), level());
        // From now on the new files are shown too.
        shown_.clear();
        for (const auto& [path, id] : ids_) shown_.push_back(path);
        project_.put("a.level", level());
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    std::string new_path() {
        return std::string(static_cast<std::size_t>(1 + below(4)), 'd') + "/" +
               std::to_string(++serial_) + ".png";
    }

    // Few contents, so that equal files are common.
    std::string new_content() { return std::to_string(below(4)); }

    std::string level() {
        Strings references;
        for (const std::string& path : shown_) references.push_back(reference(ids_[path], path));
        return level_with(references);
    }

    void create() {
        const std::string path = new_path();
        project_.put(path, new_content());
        ids_[path] = "";
    }

    void edit(const std::string& path) { project_.put(path, new_content()); }

    void moved(const std::string& from, const std::string& to) {
        ids_[to] = ids_[from];
        ids_.erase(from);
        std::replace(shown_.begin(), shown_.end(), from, to);
    }

    void move_with_meta(const std::string& path) {
        const std::string to = new_path();
        project_.move_with_meta(path, to);
        edit(to);
        moved(path, to);
    }

    void move_alone(const std::string& path) {
        const std::string to = new_path();
        project_.move(path, to);
        moved(path, to);
    }

    void copy_with_meta(const std::string& path) {
        const std::string to = new_path();
        project_.copy_with_meta(path, to);
        ids_[to] = "";
        if (std::pair(to.size(), to) < std::pair(path.size(), path))
            std::swap(ids_[to], ids_[path]);
    }

    void copy_alone(const std::string& path) {
        const std::string to = new_path();
        project_.copy(path, to);
        ids_[to] = "";
    }

    void lose_meta(const std::string& path) {
        project_.remove(path + ".meta");
        edit(path);
    }

    void destroy(const std::string& path) {
        project_.remove(path);
        project_.remove(path + ".meta");
        ids_.erase(path);
        std::erase(shown_, path);
        project_.put("a.level", level());
    }

    std::mt19937 random_;
    TestProject project_{Snapshot{{"a.level", level_with({})}}};
    std::map<std::string, std::string> ids_;  // empty where a new one is due
    Strings shown_;
    int serial_ = 0;
};

TEST(ScanHistory, KeepsEveryIdThatItShould) {
    for (unsigned seed = 1; seed <= 10; ++seed) {
        History history(seed);
        for (int step = 0; step < 25; ++step) {
            history.step();
            ASSERT_NO_FATAL_FAILURE(history.scan_and_check())
                << "seed " << seed << ", step " << step;
        }
    }
}

}  // namespace
}  // namespace rondo::test
